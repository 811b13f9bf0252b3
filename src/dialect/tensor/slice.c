/* Ops that cut a tensor up, or put one together from others. */
#include "dialect/tensor/tensor.h"

static const char *const slice_lists[] = {"static_offsets", "static_sizes", "static_strides", NULL};
static const char *const pad_lists[] = {"static_low", "static_high", NULL};
enum { OFFSETS, SIZES, STRIDES };

void mf_set_slice(mf_op *op, mf_dims offsets, mf_dims sizes, mf_dims strides) {
    mf_set_dims(op, slice_lists[OFFSETS], offsets);
    mf_set_dims(op, slice_lists[SIZES], sizes);
    mf_set_dims(op, slice_lists[STRIDES], strides);
    mf_set_segments(op, op->def->operands, slice_lists);
}

static mf_status require_lists(mf_inference *in, const char *const *lists) {
    int first = in->op->def->operands, dynamic = 0;
    const mf_type *whole = mf_in(in, first - 1);
    MF_TRY(mf_require_tensor(in, whole, "the operand"));
    for (; *lists; lists++) {
        mf_dims list = mf_mixed_list(in->op, *lists);
        MF_REQUIRE(in, list.count == whole->rank, "attribute '%s' needs %d entries, but has %d",
                   *lists, whole->rank, list.count);
        dynamic += mf_count_dynamic(list);
    }
    return mf_require_indices(in, first, dynamic);
}

/* The part's type may leave out dimensions of size 1. Finds those that it keeps. */
static bool find_kept(const mf_op *op, const mf_type *part, mf_dims *kept) {
    mf_dims sizes = mf_mixed_list(op, slice_lists[SIZES]), shape = mf_shape_of(part);
    bool fits = true;
    *kept = MF_SCALAR_SHAPE;
    MF_EACH (d, sizes) {
        if (kept->count < shape.count && sizes.at[d] == shape.at[kept->count])
            mf_dims_push(kept, d);
        else
            fits &= sizes.at[d] == 1;
    }
    return fits && kept->count == part->rank;
}

static mf_status require_part(mf_inference *in, const mf_type *part, mf_dims *kept) {
    const mf_type *whole = mf_in(in, in->op->def->operands - 1);
    MF_REQUIRE(in,
               find_kept(in->op, part, kept) && mf_is_tensor(part) &&
                   mf_same_element_type(part, whole),
               "a slice of sizes %s from %s cannot be %s",
               mf_dims_text(mf_mixed_list(in->op, slice_lists[SIZES])).text,
               mf_type_text(whole).text, mf_type_text(part).text);
    return MF_OK;
}

static mf_status locate_slice(mf_frame *frame, const mf_op *op, mf_view *view, mf_dims *sizes) {
    int operand = op->def->operands;
    mf_dims whole = mf_operand(frame, op, operand - 1)->shape, lists[3];
    for (int i = 0; i < MF_COUNT(lists); i++) {
        lists[i] = mf_mixed_list(op, slice_lists[i]);
        MF_TRY(mf_read_entries(frame, op, &lists[i], &operand));
    }
    *sizes = lists[SIZES];
    MF_TRY(mf_check_sizes(frame, op, *sizes));
    *view = (mf_view){0, mf_strides(whole)};
    MF_EACH (d, whole) {
        int64_t first = lists[OFFSETS].at[d], step = sizes->at[d] > 1 ? lists[STRIDES].at[d] : 0;
        int64_t last = mf_size_add(first, mf_size_multiply(sizes->at[d] - 1, step));
        if (MF_MIN(first, last) < 0 || MF_MAX(first, last) >= whole.at[d] + (sizes->at[d] == 0))
            return mf_fail_at(frame->error, MF_UNDEFINED, op,
                              "has a slice that is out of range in dimension %d of %s", d,
                              mf_dims_text(whole).text);
        if (mf_dims_product(whole) == 0)
            continue;
        view->offset += first * view->strides.at[d];
        view->strides.at[d] *= step;
    }
    return MF_OK;
}

static mf_status infer_extract_slice(mf_inference *in) {
    int operand = 1 + mf_count_dynamic(mf_mixed_list(in->op, slice_lists[OFFSETS]));
    mf_dims kept;
    MF_TRY(require_lists(in, slice_lists));
    MF_TRY(require_part(in, mf_declared(in, 0), &kept));
    mf_dims sizes = mf_known_entries(in, mf_mixed_list(in->op, slice_lists[SIZES]), &operand);
    return mf_give_sizes(in, mf_dims_select(sizes, kept));
}

static mf_status eval_extract_slice(mf_frame *frame, const mf_op *op) {
    mf_view view;
    mf_dims sizes;
    MF_TRY(locate_slice(frame, op, &view, &sizes));
    mf_tensor *slice = mf_read_view(mf_operand(frame, op, 0), view, sizes);
    mf_tensor *result = mf_reshape(slice, mf_result_shape(frame, op, 0));
    mf_release(slice);
    return mf_yield(frame, op, result);
}

static mf_status infer_insert_slice(mf_inference *in) {
    mf_dims kept;
    MF_TRY(require_lists(in, slice_lists));
    MF_TRY(require_part(in, mf_operand_type(in->op, 0), &kept));
    return mf_give(in, mf_in(in, 1));
}

static mf_status eval_insert_slice(mf_frame *frame, const mf_op *op) {
    const mf_tensor *part = mf_operand(frame, op, 0);
    mf_view view;
    mf_dims sizes, kept;
    MF_TRY(locate_slice(frame, op, &view, &sizes));
    find_kept(op, mf_operand_type(op, 0), &kept);
    if (!mf_dims_equal(mf_dims_select(sizes, kept), part->shape))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "puts %s in a slice of sizes %s",
                          mf_value_type_text(part).text, mf_dims_text(sizes).text);
    mf_tensor *result = mf_unshare(mf_take_operand(frame, op, 1));
    mf_copy(result, view, part, (mf_view){0, mf_strides(sizes)}, sizes);
    return mf_yield(frame, op, result);
}

/* Folds and bufferisation turn on whether two slices of a tensor are the same, so a new one is
 * often like the one that made it, or one that was taken from it. */
static const mf_op *earlier_slice(const mf_value *whole) {
    if (mf_is_named(whole->op, "tensor.insert_slice"))
        return whole->op;
    MF_EACH_USE (use, whole)
        if (mf_is_named(use->user, "tensor.extract_slice"))
            return use->user;
    return NULL;
}

static bool generate_slice(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operands[2 + MF_MAX_RANK], *whole = mf_gen_any_tensor(gen, 1);
    mf_dims shape = mf_shape_of(whole->type), lists[3] = {{0}}, part = {0};
    const mf_op *model = MF_GEN_CHANCE(gen, "tensor.like_slice", 60) ? earlier_slice(whole) : NULL;
    int count = kind->def->operands;
    if (mf_dims_product(shape) == 0)
        return false;
    MF_EACH (d, shape) {
        int64_t stride =
            MF_GEN_CHANCE(gen, "tensor.unit_stride", 70) ? 1 : mf_gen_between(gen, 2, 3);
        int64_t most = (shape.at[d] - 1) / stride + 1;
        int64_t size =
            MF_GEN_CHANCE(gen, "tensor.entire_dimension", 25) ? most : mf_gen_between(gen, 1, most);
        int64_t slack = shape.at[d] - 1 - (size - 1) * stride;
        int64_t entries[3] = {MF_GEN_CHANCE(gen, "tensor.dynamic_offset", 25)
                                  ? MF_DYNAMIC
                                  : mf_gen_between(gen, 0, slack),
                              size, stride};
        bool imitates = model && !MF_GEN_CHANCE(gen, "tensor.unlike_dimension", 20);
        for (int i = 0; imitates && i < 3; i++)
            imitates = mf_mixed_list(model, slice_lists[i]).at[d] != MF_DYNAMIC;
        for (int i = 0; i < 3; i++)
            mf_dims_push(&lists[i],
                         imitates ? mf_mixed_list(model, slice_lists[i]).at[d] : entries[i]);
        if (lists[OFFSETS].at[d] == MF_DYNAMIC)
            operands[count++] = mf_gen_index(gen, 0, slack);
        if (lists[SIZES].at[d] != 1 || MF_GEN_CHANCE(gen, "tensor.keep_unit", 70))
            mf_dims_push(&part, lists[SIZES].at[d]);
    }
    const mf_type *part_type = mf_with_shape(gen->arena, whole->type, part);
    bool inserts = kind->def->operands == 2;
    operands[1 - !inserts] = whole;
    if (inserts)
        operands[0] = mf_gen_typed(gen, part_type);
    mf_op *op = mf_gen_op_of(gen, kind, operands, count);
    mf_set_slice(op, lists[OFFSETS], lists[SIZES], lists[STRIDES]);
    return mf_gen_emit_as(gen, op, inserts ? whole->type : part_type);
}

/* The latest tensor goes into a larger one, which may have further dimensions of size 1. */
static bool generate_insert_slice(mf_gen *gen, const mf_op_kind *kind) {
    if (MF_GEN_CHANCE(gen, "tensor.insert_into_latest", 55))
        return generate_slice(gen, kind);
    mf_value *part = mf_gen_any_tensor(gen, 1);
    mf_dims sizes = mf_shape_of(part->type), offsets = {0}, strides = {0}, shape = {0};
    if (MF_GEN_CHANCE(gen, "tensor.insert_higher_rank", 30))
        sizes = mf_dims_splice(sizes, mf_choose(gen->choices, sizes.count + 1), 0, MF_DIMS(1));
    MF_EACH (d, sizes) {
        int64_t slack =
            MF_GEN_CHANCE(gen, "tensor.entire_dimension", 25) ? 0 : mf_gen_between(gen, 0, 2);
        mf_dims_push(&strides, MF_GEN_CHANCE(gen, "tensor.unit_stride", 70) ? 1 : 2);
        mf_dims_push(&offsets, mf_gen_between(gen, 0, slack));
        mf_dims_push(&shape, MF_MAX(sizes.at[d] - 1, 0) * strides.at[d] + 1 + slack);
    }
    mf_op *op =
        MF_GEN_OP(gen, kind, part, mf_gen_typed(gen, mf_with_shape(gen->arena, part->type, shape)));
    mf_set_slice(op, offsets, sizes, strides);
    return mf_gen_emit(gen, op);
}

static mf_status infer_pad(mf_inference *in) {
    int operand = 1;
    MF_TRY(require_lists(in, pad_lists));
    MF_TRY(mf_require_element_body(in, mf_in(in, 0)));
    mf_dims shape = mf_in_shape(in, 0);
    for (int side = 0; pad_lists[side]; side++) {
        mf_dims added = mf_known_entries(in, mf_mixed_list(in->op, pad_lists[side]), &operand);
        MF_EACH (d, shape)
            shape.at[d] = shape.at[d] == MF_DYNAMIC || added.at[d] == MF_DYNAMIC
                              ? MF_DYNAMIC
                              : mf_size_add(shape.at[d], added.at[d]);
    }
    MF_REQUIRE(in, mf_same_element_type(mf_in(in, 0), mf_declared(in, 0)),
               "cannot change the element type");
    return mf_give_sizes(in, shape);
}

static mf_status eval_pad(mf_frame *frame, const mf_op *op) {
    const mf_tensor *source = mf_operand(frame, op, 0);
    mf_dims shape = mf_result_shape(frame, op, 0);
    mf_dims low = mf_mixed_list(op, "static_low"), high = mf_mixed_list(op, "static_high");
    int operand = 1;
    MF_TRY(mf_read_entries(frame, op, &low, &operand));
    MF_TRY(mf_read_entries(frame, op, &high, &operand));
    MF_TRY(mf_check_sizes(frame, op, low));
    MF_TRY(mf_check_sizes(frame, op, high));
    mf_tensor *result = mf_tensor_new(source->element, shape);
    mf_update_slice(result, source, low);
    return mf_yield_generated(frame, op, result, &low, &source->shape);
}

static bool generate_pad(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *source = mf_gen_any_tensor(gen, 1);
    mf_op *op = MF_GEN_OP(gen, kind, source);
    for (int side = 0; pad_lists[side]; side++) {
        mf_dims added = {0};
        for (int d = 0; d < source->type->rank; d++)
            mf_dims_push(&added,
                         MF_GEN_CHANCE(gen, "tensor.no_pad", 50) ? 0 : mf_gen_between(gen, 1, 2));
        mf_set_dims(op, pad_lists[side], added);
    }
    mf_set_segments(op, 1, pad_lists);
    mf_dims shape = mf_shape_of(source->type);
    MF_EACH (d, shape)
        shape.at[d] += mf_dims_of(op, "static_low").at[d] + mf_dims_of(op, "static_high").at[d];
    return mf_gen_element_body(gen, op, source->type,
                               MF_GEN_CHANCE(gen, "tensor.constant_pad", 30)) &&
           mf_gen_emit_as(gen, op, mf_with_shape(gen->arena, source->type, shape));
}

static bool generate_concat(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *first = mf_gen_any_tensor(gen, 1);
    mf_dims shape = mf_shape_of(first->type);
    int axis = mf_choose(gen->choices, shape.count);
    if (MF_GEN_CHANCE(gen, "tensor.uneven_concat", 50))
        shape.at[axis] = mf_gen_between(gen, 1, 3);
    mf_value *second = mf_gen_typed(gen, mf_with_shape(gen->arena, first->type, shape));
    mf_op *op = MF_GEN_OP(gen, kind, first, second);
    mf_set_int(op, "dim", axis);
    return mf_gen_emit(gen, op);
}

/* The lists already say how the operands divide; only the generic form shows it again. */
const mf_attr_spec mf_slice_attrs[] = {{"static_offsets", MF_AS_DIMS},
                                       {"static_sizes", MF_AS_DIMS},
                                       {"static_strides", MF_AS_DIMS},
                                       {MF_SEGMENTS, MF_AS_ANY, MF_OPTIONAL},
                                       {0}};

const mf_op_def mf_tensor_slice_ops[] = {
    {"extract_slice", .operands = 1, .results = 1, .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .shape_operands = ~1U, .attrs = mf_slice_attrs,
     .syntax = "% " MF_SLICE_SYNTAX " attrs : !0 to !r", .infer = infer_extract_slice,
     .eval = eval_extract_slice, .generate = generate_slice, .weight = 6},
    {"insert_slice", .operands = 2, .results = 1, .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .attrs = mf_slice_attrs, .syntax = "% into % " MF_SLICE_SYNTAX " attrs : !0 into !1,r",
     .infer = infer_insert_slice, .eval = eval_insert_slice, .generate = generate_insert_slice,
     .weight = 6},
    {"parallel_insert_slice", .operands = 2, .traits = MF_VARIADIC | MF_EFFECTS,
     .attrs = mf_slice_attrs, .syntax = "% into % " MF_SLICE_SYNTAX " attrs : !0 into !1"},
    {"pad", .operands = 1, .results = 1, .regions = 1, .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .shape_operands = ~1U,
     .attrs = MF_ATTRS({"static_low", MF_AS_DIMS}, {"static_high", MF_AS_DIMS},
                       {"nofold", MF_AS_UNIT, MF_OPTIONAL}, {MF_SEGMENTS, MF_AS_ANY, MF_OPTIONAL}),
     .syntax =
         "% [[ nofold $nofold ]] low [ %static_low ] high [ %static_high ] {} attrs : !0 to !r",
     .infer = infer_pad, .eval = eval_pad, .generate = generate_pad, .weight = 3},
    {"concat", .operands = 1, .results = 1, .traits = MF_VARIADIC,
     .attrs = MF_ATTRS({"dim", MF_AS_INT}), .syntax = "dim ( $dim ) %* attrs :function",
     .infer = mf_infer_concatenate, .eval = mf_eval_concatenate, .generate = generate_concat,
     .weight = 3},
    {0},
};
