/* Ops that give another view of a buffer, or say what a view is. None of them touches memory. */
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "text/affine_syntax.h"

enum { OFFSETS, SIZES, STRIDES };
static const char *const lists[] = {"static_offsets", "static_sizes", "static_strides"};

/* The scalars in one element. */
static int64_t lanes_of(const mf_memref *memref) {
    return MF_MAX(mf_dims_product(mf_dims_part(memref->shape, memref->rank, memref->shape.count)),
                  1);
}

static mf_dims own_strides(const mf_memref *memref) {
    return mf_dims_part(memref->view.strides, 0, memref->rank);
}

/* Replaces the memref's own dimensions. */
static mf_memref with_dimensions(mf_memref memref, mf_dims shape, mf_dims strides) {
    memref.shape = mf_dims_splice(memref.shape, 0, memref.rank, shape);
    memref.view.strides = mf_dims_splice(memref.view.strides, 0, memref.rank, strides);
    memref.rank = shape.count;
    return memref;
}

/* The same with dense strides. */
static mf_memref with_shape(mf_memref memref, mf_dims shape) {
    memref = with_dimensions(memref, shape, shape);
    memref.view.strides = mf_strides(memref.shape);
    return memref;
}

/* With what the type fixes of its layout, or unchanged if the type says nothing. */
static mf_memref as_declared(mf_memref memref, const mf_type *type) {
    mf_view layout;
    if (!mf_layout_of(type, &layout))
        return memref;
    int64_t lanes = lanes_of(&memref);
    MF_EACH (d, layout.strides)
        if (layout.strides.at[d] != MF_DYNAMIC)
            memref.view.strides.at[d] = mf_size_multiply(layout.strides.at[d], lanes);
    if (layout.offset != MF_DYNAMIC)
        memref.view.offset = mf_size_multiply(layout.offset, lanes);
    return memref;
}

static mf_status check_shape(mf_frame *frame, const mf_op *op, const mf_memref *memref) {
    const mf_type *type = mf_result_type(op, 0);
    MF_TRY(mf_check_sizes(frame, op, memref->shape));
    if (type->contents->rank != MF_UNRANKED &&
        !mf_shapes_compatible(memref->shape, mf_shape_of(type->contents)))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "gives a view of shape %s as %s",
                          mf_dims_text(memref->shape).text, mf_type_text(type).text);
    return MF_OK;
}

mf_status mf_yield_memref(mf_frame *frame, const mf_op *op, mf_memref memref) {
    MF_TRY(check_shape(frame, op, &memref));
    memref = as_declared(memref, mf_result_type(op, 0));
    return mf_yield(frame, op, mf_memref_value(&memref));
}

static mf_status infer_view(mf_inference *in) {
    const mf_type *from = mf_in(in, 0), *to = mf_declared(in, 0);
    MF_TRY(mf_require_memref(in, from, "the operand"));
    MF_TRY(mf_require_memref(in, to, "the result"));
    MF_REQUIRE(in, mf_same_element_type(mf_as_tensor(from), mf_as_tensor(to)),
               "cannot change the element type, from %s to %s", mf_type_text(from).text,
               mf_type_text(to).text);
    return mf_infer_declared(in);
}

static mf_status infer_cast(mf_inference *in) {
    MF_TRY(mf_require_alike(in, mf_in(in, 0), mf_declared(in, 0)));
    return infer_view(in);
}

static bool has_same_places(const mf_memref *a, const mf_memref *b) {
    bool same = a->view.offset == b->view.offset;
    MF_EACH (d, a->shape)
        same &= a->shape.at[d] == 1 || a->view.strides.at[d] == b->view.strides.at[d];
    return same || !mf_dims_product(a->shape);
}

static mf_status eval_cast(mf_frame *frame, const mf_op *op) {
    const mf_type *type = mf_result_type(op, 0);
    const mf_memref *source = mf_operand_memref(frame, op, 0);
    MF_TRY(check_shape(frame, op, source));
    mf_memref claimed = as_declared(*source, type);
    if (mf_has_identity_layout(type))
        claimed.view.strides = mf_strides(claimed.shape);
    if (!has_same_places(source, &claimed))
        return mf_fail_at(frame->error, MF_UNDEFINED, op,
                          "casts a view with strides %s and offset %lld to %s",
                          mf_dims_text(own_strides(source)).text, (long long)source->view.offset,
                          mf_type_text(type).text);
    return mf_yield(frame, op, mf_memref_value(&claimed));
}

/* They have an entry for each dimension of `type`. */
static mf_status require_lists(mf_inference *in, const mf_type *type, bool one_offset) {
    int dynamic = 0;
    MF_TRY(mf_require_memref(in, type, "the operand"));
    for (int i = 0; i < MF_COUNT(lists); i++) {
        mf_dims list = mf_mixed_list(in->op, lists[i]);
        int wanted = one_offset && i == OFFSETS ? 1 : mf_as_tensor(type)->rank;
        MF_REQUIRE(in, !type->contents || list.count == wanted,
                   "attribute '%s' needs %d entries, but has %d", lists[i], wanted, list.count);
        dynamic += mf_count_dynamic(list);
    }
    return mf_require_indices(in, 1, dynamic);
}

/* The result's type may leave out dimensions of size 1. */
static mf_dims find_kept(const mf_op *op) {
    const mf_type *type = mf_result_type(op, 0);
    mf_dims sizes = mf_mixed_list(op, lists[SIZES]), shape = mf_shape_of(mf_as_tensor(type)),
            kept = {0};
    for (int d = 0, spare = sizes.count - shape.count; d < sizes.count; d++) {
        if (spare > 0 && sizes.at[d] == 1 &&
            (kept.count == shape.count || shape.at[kept.count] != 1))
            spare--;
        else
            mf_dims_push(&kept, d);
    }
    return kept;
}

static int64_t times(int64_t a, int64_t b) {
    return a == MF_DYNAMIC || b == MF_DYNAMIC ? MF_DYNAMIC : mf_size_multiply(a, b);
}

/* Versions differ in what they leave dynamic, so the declared type stands unless it has a wrong
 * number. */
static mf_status infer_subview(mf_inference *in) {
    const mf_type *from = mf_in(in, 0), *to = mf_declared(in, 0);
    mf_view layout, declared;
    MF_TRY(require_lists(in, from, false));
    if (!from->contents || !mf_is_memref(to) || !to->contents || !mf_layout_of(from, &layout) ||
        !mf_layout_of(to, &declared))
        return infer_view(in);
    MF_EACH (d, layout.strides) {
        int64_t skipped = times(mf_mixed_list(in->op, lists[OFFSETS]).at[d], layout.strides.at[d]);
        layout.offset = skipped == MF_DYNAMIC || layout.offset == MF_DYNAMIC
                            ? MF_DYNAMIC
                            : mf_size_add(layout.offset, skipped);
        layout.strides.at[d] =
            times(layout.strides.at[d], mf_mixed_list(in->op, lists[STRIDES]).at[d]);
    }
    mf_dims kept = find_kept(in->op),
            sizes = mf_dims_select(mf_mixed_list(in->op, lists[SIZES]), kept);
    layout.strides = mf_dims_select(layout.strides, kept);
    bool fits = mf_shapes_compatible(sizes, mf_shape_of(mf_as_tensor(to))) &&
                mf_same_element_type(mf_as_tensor(from), mf_as_tensor(to)) &&
                mf_sizes_compatible(layout.offset, declared.offset);
    MF_EACH (d, sizes) {
        MF_REQUIRE(in, sizes.at[d] == MF_DYNAMIC || (sizes.at[d] >= 0 && sizes.at[d] < MF_HUGE),
                   "has a size that is out of range");
        fits = fits && (sizes.at[d] == 1 ||
                        mf_sizes_compatible(layout.strides.at[d], declared.strides.at[d]));
    }
    return mf_give(in, fits ? to
                            : mf_memref_type(in->arena,
                                             mf_with_shape(in->arena, mf_as_tensor(from), sizes),
                                             &layout));
}

static mf_status infer_reinterpret_cast(mf_inference *in) {
    MF_TRY(infer_view(in));
    return require_lists(in, mf_declared(in, 0), true);
}

static mf_status read_lists(mf_frame *frame, const mf_op *op, mf_dims values[3]) {
    for (int i = 0, operand = 1; i < MF_COUNT(lists); i++) {
        values[i] = mf_mixed_list(op, lists[i]);
        MF_TRY(mf_read_entries(frame, op, &values[i], &operand));
    }
    return mf_check_sizes(frame, op, values[SIZES]);
}

static mf_status eval_subview(mf_frame *frame, const mf_op *op) {
    mf_memref view = *mf_operand_memref(frame, op, 0);
    mf_dims values[3];
    MF_TRY(read_lists(frame, op, values));
    mf_slice_memref(op, &view, values[OFFSETS], values[SIZES], values[STRIDES]);
    mf_dims kept = find_kept(op);
    return mf_yield_memref(frame, op,
                           with_dimensions(view, mf_dims_select(view.shape, kept),
                                           mf_dims_select(view.view.strides, kept)));
}

static mf_status eval_reinterpret_cast(mf_frame *frame, const mf_op *op) {
    mf_memref view = *mf_operand_memref(frame, op, 0);
    mf_dims values[3];
    MF_TRY(read_lists(frame, op, values));
    MF_EACH (d, values[STRIDES])
        values[STRIDES].at[d] = mf_size_multiply(values[STRIDES].at[d], lanes_of(&view));
    view.view.offset = mf_size_multiply(values[OFFSETS].at[0], lanes_of(&view));
    view.fault = NULL;
    return mf_yield_memref(frame, op, with_dimensions(view, values[SIZES], values[STRIDES]));
}

static mf_attr_list groups_of(const mf_op *op) {
    return mf_attr_of(op, "reassociation")->items;
}

static mf_status infer_regroup(mf_inference *in) {
    bool expands = in->op->def->variant;
    MF_TRY(infer_view(in));
    const mf_type *wide = expands ? mf_declared(in, 0) : mf_in(in, 0),
                  *narrow = expands ? mf_in(in, 0) : mf_declared(in, 0);
    if (!wide->contents || !narrow->contents)
        return MF_OK;
    int next = 0, rank = mf_as_tensor(wide)->rank;
    bool fits = mf_attr_of(in->op, "reassociation")->kind == MF_ATTR_ARRAY &&
                groups_of(in->op).count == mf_as_tensor(narrow)->rank && rank != MF_UNRANKED;
    for (int g = 0; fits && g < groups_of(in->op).count; g++) {
        mf_dims group = mf_attr_dims(groups_of(in->op).items[g]);
        fits = group.count > 0;
        MF_EACH (i, group)
            fits &= group.at[i] == next++;
    }
    MF_REQUIRE(in, fits && (next == rank || !next),
               "attribute 'reassociation' must group the dimensions, in order");
    mf_dims stated = mf_mixed_list(in->op, "static_output_shape");
    MF_REQUIRE(in, !stated.count || stated.count == rank, "needs %d sizes in its output shape",
               rank);
    return mf_require_indices(in, 1, mf_count_dynamic(stated));
}

static mf_status eval_collapse_shape(mf_frame *frame, const mf_op *op) {
    const mf_memref *source = mf_operand_memref(frame, op, 0);
    mf_dims shape = {0}, strides = {0};
    MF_EACH (g, groups_of(op)) {
        mf_dims group = mf_attr_dims(groups_of(op).items[g]);
        int64_t size = 1, stride = 0;
        for (int d = (int)group.at[group.count - 1]; d >= group.at[0]; d--) {
            int64_t own = source->view.strides.at[d];
            if (size == 1)
                stride = own;
            else if (source->shape.at[d] > 1 && own != mf_size_multiply(size, stride) &&
                     mf_dims_product(source->shape))
                return mf_fail_at(frame->error, MF_UNDEFINED, op,
                                  "collapses dimensions that are not contiguous");
            size = mf_size_multiply(size, source->shape.at[d]);
        }
        mf_dims_push(&shape, size);
        mf_dims_push(&strides, stride);
    }
    return mf_yield_memref(frame, op, with_dimensions(*source, shape, strides));
}

/* MLIR 16 has no output shape: the one dynamic size of a group is what the others leave. */
static mf_status eval_expand_shape(mf_frame *frame, const mf_op *op) {
    const mf_memref *source = mf_operand_memref(frame, op, 0);
    mf_dims shape = mf_mixed_list(op, "static_output_shape");
    MF_TRY(mf_read_entries(frame, op, &shape, &(int){1}));
    MF_TRY(mf_check_sizes(frame, op, shape));
    shape = shape.count ? shape : mf_shape_of(mf_as_tensor(mf_result_type(op, 0)));
    mf_dims strides = mf_dims_filled(shape.count, lanes_of(source));
    MF_EACH (g, groups_of(op)) {
        mf_dims group = mf_attr_dims(groups_of(op).items[g]);
        int64_t known = 1, size = 1;
        MF_EACH (i, group)
            if (shape.at[group.at[i]] != MF_DYNAMIC)
                known = mf_size_multiply(known, shape.at[group.at[i]]);
        for (int d = (int)group.at[group.count - 1]; d >= group.at[0]; d--) {
            if (shape.at[d] == MF_DYNAMIC)
                shape.at[d] = source->shape.at[g] / MF_MAX(known, 1);
            strides.at[d] = mf_size_multiply(size, source->view.strides.at[g]);
            size = mf_size_multiply(size, shape.at[d]);
        }
        if (size != source->shape.at[g])
            return mf_fail_at(frame->error, MF_UNDEFINED, op,
                              "expands %s to %s, whose groups do not multiply to those sizes",
                              mf_dims_text(source->shape).text, mf_dims_text(shape).text);
    }
    return mf_yield_memref(frame, op, with_dimensions(*source, shape, strides));
}

/* An affine map without its keyword. */
static bool parse_permutation(mf_parser *parser, mf_op *op) {
    const mf_attr *map = mf_parse_affine(parser, false);
    if (map)
        mf_set_attr(op, "permutation", map);
    return map != NULL;
}

static void print_permutation(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_append_affine(printer->out, mf_map_of(op, "permutation"));
}

static mf_dims permutation_of(const mf_op *op) {
    mf_dims order = {0};
    MF_EACH (d, mf_map_of(op, "permutation")->results) {
        const mf_affine *result = mf_map_of(op, "permutation")->results.items[d];
        mf_dims_push(&order, result->kind == MF_AFFINE_DIMENSION ? result->number : -1);
    }
    return order;
}

static mf_status infer_transpose(mf_inference *in) {
    mf_dims order = permutation_of(in->op);
    MF_TRY(infer_view(in));
    MF_REQUIRE(in,
               !mf_in(in, 0)->contents || (order.count == mf_as_tensor(mf_in(in, 0))->rank &&
                                           mf_are_axes(order, order.count)),
               "needs a permutation of the dimensions");
    return MF_OK;
}

static mf_status eval_transpose(mf_frame *frame, const mf_op *op) {
    const mf_memref *source = mf_operand_memref(frame, op, 0);
    mf_dims order = permutation_of(op);
    return mf_yield_memref(frame, op,
                           with_dimensions(*source, mf_dims_select(source->shape, order),
                                           mf_dims_select(source->view.strides, order)));
}

static mf_status infer_byte_view(mf_inference *in) {
    MF_TRY(mf_require_memref(in, mf_in(in, 0), "the operand"));
    MF_TRY(mf_require_memref(in, mf_declared(in, 0), "the result"));
    const mf_type *bytes = mf_as_tensor(mf_in(in, 0)), *to = mf_declared(in, 0)->contents;
    MF_REQUIRE(in, bytes->rank == 1 && bytes->element.bits == 8, "needs a row of bytes");
    MF_REQUIRE(in, !to || to->rank != MF_UNRANKED, "must give a ranked memref");
    if (to)
        MF_TRY(mf_require_indices(in, 1, 1 + mf_count_dynamic(mf_shape_of(to))));
    return mf_infer_declared(in);
}

static mf_status eval_byte_view(mf_frame *frame, const mf_op *op) {
    const mf_type *type = mf_result_type(op, 0);
    const mf_memref *bytes = mf_operand_memref(frame, op, 0);
    mf_dims shift = MF_DIMS(MF_DYNAMIC), shape = mf_shape_of(type->contents);
    int operand = 1;
    MF_TRY(mf_read_entries(frame, op, &shift, &operand));
    MF_TRY(mf_read_entries(frame, op, &shape, &operand));
    MF_TRY(mf_check_sizes(frame, op, shape));
    mf_element element = type->contents->element;
    int64_t size = mf_size_multiply(mf_dims_product(shape), (int64_t)mf_element_size(element));
    bool fits = shift.at[0] >= 0 && mf_size_add(shift.at[0], size) <= bytes->shape.at[0];
    return mf_yield_memref(
        frame, op,
        (mf_memref){bytes->allocation,
                    mf_as_tensor(type)->rank,
                    element,
                    shape,
                    {0, mf_strides(shape)},
                    mf_size_add(bytes->base, mf_size_add(bytes->view.offset, shift.at[0])),
                    fits ? bytes->fault : op});
}

static mf_status infer_reshape(mf_inference *in) {
    const mf_type *sizes = mf_in(in, 1)->contents;
    MF_REQUIRE(in, sizes && sizes->rank == 1 && mf_is_integer(sizes->element),
               "its shape must be a memref of integers, of rank 1");
    return infer_view(in);
}

static mf_status eval_reshape(mf_frame *frame, const mf_op *op) {
    const mf_memref *source = mf_operand_memref(frame, op, 0);
    mf_tensor *sizes;
    MF_TRY(mf_read_operand(frame, op, 1, &sizes));
    mf_status status = sizes->count + source->shape.count - source->rank > MF_MAX_RANK
                           ? mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                                        "is unsupported with more than %d dimensions", MF_MAX_RANK)
                           : mf_decide(frame, op, sizes, "a shape", &(mf_scalar){0});
    mf_dims shape = status == MF_OK ? mf_tensor_dims(sizes) : MF_SCALAR_SHAPE;
    mf_release(sizes);
    MF_TRY(status);
    MF_TRY(mf_check_sizes(frame, op, shape));
    mf_memref view = with_shape(*source, shape);
    if (mf_dims_product(view.shape) != mf_dims_product(source->shape))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "reshapes %s to %s",
                          mf_dims_text(source->shape).text, mf_dims_text(view.shape).text);
    return mf_yield_memref(frame, op, view);
}

static mf_tensor *index_value(int64_t value) {
    return mf_tensor_filled(MF_INDEX, MF_SCALAR_SHAPE, (mf_scalar){.i = value});
}

static mf_status infer_query(mf_inference *in) {
    MF_TRY(mf_require_memref(in, mf_in(in, 0), "operand 0"));
    MF_TRY(mf_require_indices(in, 1, in->operands.count - 1));
    return mf_give(in, mf_scalar_type(in->arena, MF_INDEX));
}

static mf_status eval_rank(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op, index_value(mf_operand_memref(frame, op, 0)->rank));
}

static mf_status eval_dim(mf_frame *frame, const mf_op *op) {
    mf_dims shape = mf_operand_shape(frame, op, 0), axis;
    MF_TRY(mf_read_indices(frame, op, 1, 1, &axis));
    if (axis.at[0] < 0 || axis.at[0] >= shape.count)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "asks for dimension %lld of %s",
                          (long long)axis.at[0], mf_dims_text(shape).text);
    return mf_yield(frame, op, index_value(shape.at[axis.at[0]]));
}

/* Any address may come, but a run without an envelope has one for each allocation, as code that
 * looks for aliases needs. */
static mf_status eval_pointer(mf_frame *frame, const mf_op *op) {
    enum { APART = 32 };
    const mf_memref *memref = mf_operand_memref(frame, op, 0);
    mf_tensor *address = index_value(((memref->allocation + INT64_C(1)) << APART) + memref->base);
    mf_bound open = mf_open(&frame->numerics, "it is an address");
    mf_open_all(&frame->numerics, address, &open);
    return mf_yield(frame, op, address);
}

static mf_status infer_metadata(mf_inference *in) {
    MF_REQUIRE(in, in->op->results.count > 0, "must give a buffer");
    MF_TRY(infer_view(in));
    MF_REQUIRE(in, mf_as_tensor(mf_declared(in, 0))->rank == 0, "must give a buffer of rank 0");
    for (int i = 1; i < in->op->results.count; i++)
        MF_REQUIRE(in, mf_is_index(mf_declared(in, i)), "result %d must be an index", i);
    return MF_OK;
}

/* Offsets and strides stick at MF_HUGE, where compiled code wraps. */
static mf_tensor *layout_value(mf_frame *frame, const mf_memref *memref, int64_t scalars) {
    mf_tensor *value = index_value(scalars / lanes_of(memref));
    mf_bound open = mf_open(&frame->numerics, "its view is out of bounds");
    if (memref->fault || llabs(scalars) > MF_HUGE / 2)
        mf_open_all(&frame->numerics, value, &open);
    return value;
}

static mf_status eval_metadata(mf_frame *frame, const mf_op *op) {
    const mf_memref *source = mf_operand_memref(frame, op, 0);
    mf_memref base = with_shape(*source, MF_SCALAR_SHAPE);
    mf_tensors results = {0};
    base.view.offset = 0;
    base.fault = NULL;
    mf_push(&results, mf_memref_value(&base));
    mf_push(&results, layout_value(frame, source, source->view.offset));
    for (int d = 0; d < source->rank; d++)
        mf_push(&results, index_value(source->shape.at[d]));
    for (int d = 0; d < source->rank; d++)
        mf_push(&results, layout_value(frame, source, source->view.strides.at[d]));
    return mf_yield_all(frame, op, &results);
}

/* Before MLIR 21 it has no result. */
static bool parse_assumed(mf_parser *parser, mf_op *op) {
    return !parser->names_results || mf_add_result(op, mf_operand_type(op, 0));
}

static mf_status infer_promise(mf_inference *in) {
    return in->op->results.count ? mf_infer_operands(in) : MF_OK;
}

static mf_status eval_promise(mf_frame *frame, const mf_op *op) {
    return op->results.count ? mf_eval_identity(frame, op) : MF_OK;
}

/* clang-format off */
#define ROW(name, operands_, results_, traits_, infer_, eval_, syntax_)                            \
    name, .operands = (operands_), .results = (results_), .traits = MF_TOUCHES | (traits_),        \
    .infer = (infer_), .eval = (eval_), .syntax = syntax_
#define MORE MF_VARIADIC

const mf_op_def mf_memref_view_ops[] = {
    {ROW("cast",              1, 1, 0, infer_cast, eval_cast, "% attrs : !0 to !r")},
    {ROW("memory_space_cast", 1, 1, 0, infer_cast, eval_cast, "% attrs : !0 to !r")},
    {ROW("subview", 1, 1, MORE, infer_subview, eval_subview, "% " MF_SLICE_SYNTAX " attrs : !0 to !r"),
     .attrs = mf_slice_attrs},
    {ROW("reinterpret_cast", 1, 1, MORE, infer_reinterpret_cast, eval_reinterpret_cast,
         "% to offset ~ : _ [ %static_offsets ] , sizes ~ : _ [ %static_sizes ] , "
         "strides ~ : _ [ %static_strides ] attrs : !0 to !r"), .attrs = mf_slice_attrs},
    {ROW("collapse_shape", 1, 1, 0, infer_regroup, eval_collapse_shape, "% $reassociation attrs : !0 into !r"),
     .attrs = MF_ATTRS({"reassociation", MF_AS_ANY})},
    {ROW("expand_shape", 1, 1, MORE, infer_regroup, eval_expand_shape,
         "% $reassociation [[ output_shape _ [ %static_output_shape ] ]] attrs : !0 into !r"),
     .attrs = MF_ATTRS({"reassociation", MF_AS_ANY}, {"static_output_shape", MF_AS_DIMS, MF_OPTIONAL}),
     .variant = true},
    {ROW("transpose", 1, 1, 0, infer_transpose, eval_transpose, "% @permutation attrs : !0 to !r"),
     .attrs = MF_ATTRS({"permutation", MF_AS_MAP}), .parse = parse_permutation,
     .print = print_permutation},
    {ROW("view",    2, 1, MORE, infer_byte_view, eval_byte_view, "% [ % ] [ %* ] attrs : !0 to !r")},
    {ROW("reshape", 2, 1, 0,    infer_reshape,   eval_reshape,   "% ( % ) attrs :function")},
    {ROW("dim",     2, 1, 0,    infer_query,     eval_dim,       "attrs % , % : !0,ir")},
    {ROW("rank",    1, 1, 0,    infer_query,     eval_rank,      "% attrs : !0,ir")},
    {ROW("extract_strided_metadata",         1, MF_MANY, 0, infer_metadata, eval_metadata, "% : !0 -> !r attrs")},
    {ROW("extract_aligned_pointer_as_index", 1, 1,       0, infer_query,    eval_pointer,  "% : !0 -> !r attrs")},
    {ROW("distinct_objects", 1, MF_MANY, MORE, infer_promise, eval_promise, "%* attrs : !0,r")},
    {ROW("assume_alignment", 1, MF_MANY, 0,    infer_promise, eval_promise, "% , $alignment attrs : !0 @"),
     .attrs = MF_ATTRS({"alignment", MF_AS_I32}), .parse = parse_assumed},
    {0},
};
/* clang-format on */
