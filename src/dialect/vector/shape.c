/* Ops that only move a vector's lanes about. */
#include "compute/convert.h"
#include "dialect/vector/vector.h"

static mf_status require_vectors(mf_inference *in, int least_rank) {
    MF_EACH (i, in->operands) {
        MF_TRY(mf_require_vector(in, mf_in(in, i), least_rank));
        MF_TRY(mf_require_same_element(in, 0, i));
    }
    return MF_OK;
}

/* The declared result, with the elements of the first operand. */
static mf_status give_declared(mf_inference *in) {
    MF_TRY(mf_require_vector(in, mf_declared(in, 0), 0));
    return mf_give(in, mf_with_element(in->arena, mf_declared(in, 0), mf_in(in, 0)->element));
}

static mf_status infer_broadcast(mf_inference *in) {
    const mf_type *from = mf_in(in, 0), *to = mf_declared(in, 0);
    bool fits = (from->vector || from->kind == MF_TYPE_SCALAR) && from->rank <= to->rank;
    for (int d = 0; fits && d < from->rank; d++)
        fits = from->sizes[d] == 1 || from->sizes[d] == to->sizes[to->rank - from->rank + d];
    MF_REQUIRE(in, fits, "cannot broadcast %s to %s", mf_type_text(from).text,
               mf_type_text(to).text);
    return give_declared(in);
}

static mf_status eval_broadcast(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_broadcast_trailing(mf_operand(frame, op, 0), mf_result_shape(frame, op, 0)));
}

static mf_dims with_unit(mf_gen *gen, mf_dims shape) {
    return mf_dims_splice(shape, mf_choose(gen->choices, shape.count + 1), 0, MF_DIMS(1));
}

static bool generate_broadcast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *source = mf_gen_vector(gen, 0, kind->def->variant ? 0 : 3);
    mf_dims from = mf_shape_of(source->type);
    if (from.count && MF_GEN_CHANCE(gen, "vector.unit_to_stretch", 25))
        source = mf_gen_shape_cast(gen, source, from = with_unit(gen, from));
    mf_dims to = from;
    MF_EACH (d, to)
        if (to.at[d] == 1 && MF_GEN_CHANCE(gen, "vector.stretch", 65))
            to.at[d] = mf_gen_size_like(gen, from);
    bool grows = mf_dims_equal(from, to) ? !MF_GEN_CHANCE(gen, "vector.same_shape", 6)
                                         : MF_GEN_CHANCE(gen, "vector.stretch_and_grow", 30);
    for (; grows && to.count < 4; grows = MF_GEN_CHANCE(gen, "vector.grow_again", 30))
        to = mf_dims_join(MF_DIMS(mf_gen_size_like(gen, from)), to);
    return source && mf_gen_emit_as(gen, MF_GEN_OP(gen, kind, source),
                                    mf_vector_of(gen->arena, source->type->element, to));
}

static mf_status infer_shape_cast(mf_inference *in) {
    MF_TRY(require_vectors(in, 0));
    MF_REQUIRE(
        in, mf_dims_product(mf_in_shape(in, 0)) == mf_dims_product(mf_shape_of(mf_declared(in, 0))),
        "cannot reshape %s to %s", mf_type_text(mf_in(in, 0)).text,
        mf_type_text(mf_declared(in, 0)).text);
    return give_declared(in);
}

mf_value *mf_gen_shape_cast(mf_gen *gen, mf_value *vector, mf_dims shape) {
    if (!vector || mf_dims_equal(mf_shape_of(vector->type), shape))
        return vector;
    return mf_gen_emit_as(gen, MF_GEN_OP(gen, mf_gen_kind(gen, "vector.shape_cast"), vector),
                          mf_vector_of(gen->arena, vector->type->element, shape));
}

static mf_dims split_once(mf_gen *gen, mf_dims shape) {
    int d = mf_choose(gen->choices, shape.count);
    int64_t factor = mf_gen_between(gen, 2, 4);
    while (shape.at[d] % factor)
        factor--;
    return mf_dims_splice(shape, d, 1, MF_DIMS(shape.at[d] / factor, factor));
}

static mf_dims merge_once(mf_gen *gen, mf_dims shape) {
    int d = mf_choose(gen->choices, shape.count - 1);
    return mf_dims_splice(shape, d, 2, MF_DIMS(shape.at[d] * shape.at[d + 1]));
}

/* Up to MLIR 20, a cast that changes the rank must only split dimensions or only merge them. */
static bool generate_shape_cast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *source = mf_gen_vector(gen, 1, MF_MAX_RANK);
    mf_dims from = mf_shape_of(source->type), to = from;
    int unit = mf_dims_find(from, 1);
    if (unit >= 0 && MF_GEN_CHANCE(gen, "vector.drop_unit", 35))
        to = mf_dims_splice(from, unit, 1, MF_SCALAR_SHAPE);
    else if (MF_GEN_CHANCE(gen, "vector.add_unit", 40))
        to = with_unit(gen, from);
    else if (from.count == 1 || MF_GEN_CHANCE(gen, "vector.split", 30))
        to = split_once(gen, from);
    else if (MF_GEN_CHANCE(gen, "vector.reorder_sizes", 30))
        to = mf_dims_select(from, mf_gen_axes(gen, from.count, from.count));
    else
        to = MF_GEN_CHANCE(gen, "vector.flatten", 30) ? MF_DIMS(mf_dims_product(from))
                                                      : merge_once(gen, from);
    return !mf_dims_equal(from, to) && mf_gen_shape_cast(gen, source, to);
}

static mf_status infer_bitcast(mf_inference *in) {
    const mf_type *from = mf_in(in, 0), *to = mf_declared(in, 0);
    MF_TRY(require_vectors(in, 0));
    MF_TRY(mf_require_vector(in, to, 0));
    mf_dims shape = mf_shape_of(from);
    int64_t bits =
        mf_size_multiply(shape.count ? shape.at[shape.count - 1] : 1, from->element.bits);
    MF_REQUIRE(in, shape.count ? bits % to->element.bits == 0 : bits == to->element.bits,
               "cannot cast %s to %s", mf_type_text(from).text, mf_type_text(to).text);
    if (shape.count)
        shape.at[shape.count - 1] = bits / to->element.bits;
    return mf_give_shaped(in, to, shape);
}

/* Widths that do not divide each other go by way of single bits. */
static mf_status eval_bitcast(mf_frame *frame, const mf_op *op) {
    const mf_tensor *source = mf_operand(frame, op, 0);
    mf_element to = mf_result_type(op, 0)->element;
    mf_tensor *parts;
    if (to.bits % source->element.bits && source->element.bits % to.bits) {
        mf_dims bits = MF_DIMS(source->count * source->element.bits);
        MF_TRY(mf_afford(frame, op, MF_I1, bits));
        parts = mf_bitcast(&frame->numerics, source, MF_I1, bits);
    } else {
        parts = mf_retain(source);
    }
    mf_tensor *result = mf_bitcast(&frame->numerics, parts, to, mf_result_shape(frame, op, 0));
    mf_release(parts);
    return mf_yield(frame, op, result);
}

static bool generate_bitcast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *source = mf_gen_pick(gen, MF_SIGNED_INTS | MF_FLOATS, 1, MF_MAX_RANK);
    mf_element to = MF_GEN_CHANCE(gen, "vector.bitcast_to_integer", 75)
                        ? MF_INT(8 << mf_choose(gen->choices, 4))
                        : mf_gen_element(gen, MF_FLOATS);
    mf_dims shape = mf_shape_of(source->type);
    shape.at[shape.count - 1] = shape.at[shape.count - 1] * source->type->element.bits / to.bits;
    return mf_gen_emit_as(gen, MF_GEN_OP(gen, kind, source), mf_vector_of(gen->arena, to, shape));
}

/* MLIR 16 has another name for it. */
static void respell_transpose(mf_parser *parser, mf_op *op) {
    if (mf_attr_of(op, "transp"))
        mf_set_dims(op, "permutation", mf_dims_of(op, "transp"));
    mf_remove_attr(op, "transp");
}

static mf_status infer_transpose(mf_inference *in) {
    mf_dims permutation = mf_dims_of(in->op, "permutation");
    MF_TRY(require_vectors(in, 0));
    MF_REQUIRE(in, permutation.count == mf_in(in, 0)->rank,
               "must permute all of its operand's dimensions");
    MF_TRY(mf_require_axes(in, "its permutation", permutation, permutation.count));
    return mf_give(in, mf_vector_along(in->arena, mf_in(in, 0), permutation));
}

static mf_status eval_transpose(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_transpose(mf_operand(frame, op, 0), mf_dims_of(op, "permutation")));
}

static bool generate_transpose(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *source = mf_gen_vector(gen, 2, MF_MAX_RANK);
    int rank = source->type->rank;
    mf_dims order = mf_gen_axes(gen, rank, rank);
    if (mf_dims_sorted(order) && !MF_GEN_CHANCE(gen, "vector.same_shape", 6))
        order = mf_dims_join(mf_dims_part(order, 1, rank), MF_DIMS(0));
    mf_op *op = MF_GEN_OP(gen, kind, source);
    mf_set_dims(op, "permutation", order);
    return mf_gen_emit(gen, op);
}

/* A mask may be longer than a list of dimensions. */
static void respell_shuffle(mf_parser *parser, mf_op *op) {
    const mf_attr *mask = mf_attr_of(op, "mask");
    if (!mask || mask->kind != MF_ATTR_ARRAY)
        return;
    MF_ARRAY(int64_t) lanes = {0};
    MF_EACH (i, mask->items) {
        const mf_attr *item = mask->items.items[i];
        if (item->kind != MF_ATTR_NUMBER || !mf_is_integer(item->element))
            return;
        mf_push_in(&parser->scratch, &lanes, (int64_t)item->bits);
    }
    mf_set_attr(op, "mask", mf_list_attr(parser->arena, MF_I64, lanes.items, lanes.count));
}

static const mf_type *shuffled_type(mf_arena *arena, const mf_type *source, const mf_attr *mask) {
    return mf_vector_of(
        arena, source->element,
        mf_dims_splice(mf_shape_of(source), 0, source->rank > 0, MF_DIMS(mask->count)));
}

static bool parse_shuffle(mf_parser *parser, mf_op *op) {
    mf_types types = {0};
    if (!mf_parse_short_attr(parser, op, op->def->attrs) || !mf_parse_attrs(parser, op) ||
        !mf_expect(parser, ":") || !mf_parse_types(parser, &types) ||
        !mf_type_operands(parser, op, 0, types))
        return false;
    respell_shuffle(parser, op);
    if (mf_attr_of(op, "mask")->kind != MF_ATTR_LIST)
        return mf_parse_error(parser, op->location, "'%s' needs a list of integers", op->name);
    return mf_add_result(op, shuffled_type(parser->arena, types.items[0], mf_attr_of(op, "mask")));
}

static void print_shuffle(mf_printer *printer, const mf_op *op) {
    const mf_attr *mask = mf_attr_of(op, "mask");
    MF_EACH (i, *mask)
        mf_appendf(printer->out, "%s%lld", i ? ", " : " [", (long long)mask->entries[i]);
    mf_print(printer, "]");
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " : ");
    mf_print_operand_types(printer, op, 0, 2);
}

static int64_t rows_of(mf_dims shape) {
    return shape.count ? shape.at[0] : 1;
}

static mf_status infer_shuffle(mf_inference *in) {
    const mf_attr *mask = mf_attr_of(in->op, "mask");
    MF_TRY(require_vectors(in, 0));
    MF_REQUIRE(in, mask->kind == MF_ATTR_LIST && mf_is_integer(mask->element) && mask->count,
               "attribute 'mask' must list some integers");
    const mf_type *result = shuffled_type(in->arena, mf_in(in, 0), mask);
    MF_REQUIRE(in,
               mf_in(in, 0)->rank == mf_in(in, 1)->rank &&
                   mf_types_equal(result, shuffled_type(in->arena, mf_in(in, 1), mask)),
               "its operands may differ only in their first dimension");
    int64_t rows = rows_of(mf_in_shape(in, 0)) + rows_of(mf_in_shape(in, 1));
    MF_EACH (i, *mask)
        MF_REQUIRE(in, (int64_t)mask->entries[i] >= -1 && (int64_t)mask->entries[i] < rows,
                   "entry %d of its mask is out of range", i);
    return mf_give(in, result);
}

static mf_status eval_shuffle(mf_frame *frame, const mf_op *op) {
    const mf_attr *mask = mf_attr_of(op, "mask");
    const mf_tensor *first = mf_operand(frame, op, 0);
    mf_tensor *result = mf_tensor_new(first->element, mf_result_shape(frame, op, 0)),
              *poison = mf_poison_vector(frame, first->element, MF_SCALAR_SHAPE, "its mask has -1");
    int64_t width = result->count / mask->count, rows = rows_of(first->shape);
    MF_EACH (i, *mask) {
        int64_t row = (int64_t)mask->entries[i];
        mf_copy_row(
            result, (mf_row){i * width, 1}, row < 0 ? poison : mf_operand(frame, op, row >= rows),
            row < 0 ? (mf_row){0, 0} : (mf_row){(row < rows ? row : row - rows) * width, 1}, width);
    }
    mf_release(poison);
    return mf_yield(frame, op, result);
}

/* Masks that are nearly an identity, a slice or an interleaving are the ones that fold. */
mf_value *mf_gen_shuffle(mf_gen *gen, mf_value *first, mf_value *second, int count) {
    mf_op *op = MF_GEN_OP(gen, mf_gen_kind(gen, "vector.shuffle"), first, second);
    if (!op)
        return NULL;
    int64_t half = first->type->sizes[0], rows = half + second->type->sizes[0],
            *lanes = mf_arena_alloc(gen->arena, (size_t)count * sizeof *lanes),
            start = MF_GEN_CHANCE(gen, "vector.shuffle_second", 25) ? half : 0;
    bool regular = MF_GEN_CHANCE(gen, "vector.regular_shuffle", 50),
         weaves = MF_GEN_CHANCE(gen, "vector.weaving_shuffle", 30);
    for (int i = 0; i < count; i++)
        lanes[i] = !regular || MF_GEN_CHANCE(gen, "vector.stray_lane", 8)
                       ? mf_gen_between(gen, 0, rows - 1)
                       : (start + (weaves ? i / 2 + i % 2 * half : i)) % rows;
    mf_set_attr(op, "mask", mf_list_attr(gen->arena, MF_I64, lanes, count));
    return mf_gen_emit(gen, op);
}

static bool generate_shuffle(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *first = mf_gen_vector(gen, 1, 3);
    mf_dims shape = mf_shape_of(first->type);
    int64_t rows = shape.at[0];
    shape.at[0] = MF_GEN_CHANCE(gen, "vector.uneven_shuffle", 35) ? mf_gen_size(gen) : rows;
    mf_value *second = mf_gen_lanes(gen, first->type->element, shape);
    return mf_gen_shuffle(
        gen, first, second,
        (int)mf_gen_size_like(gen, MF_DIMS(rows, shape.at[0], rows + shape.at[0])));
}

/* With its last size doubled or halved. */
static const mf_type *resized(mf_arena *arena, const mf_type *vector, bool doubled) {
    mf_dims shape = vector->rank ? mf_shape_of(vector) : MF_DIMS(1);
    int64_t *last = &shape.at[shape.count - 1];
    *last = doubled ? mf_size_multiply(*last, 2) : *last / 2;
    mf_type *type = (mf_type *)mf_vector_of(arena, vector->element, shape);
    type->scalable = vector->scalable;
    return type;
}

static mf_status infer_interleave(mf_inference *in) {
    MF_TRY(require_vectors(in, 0));
    MF_TRY(mf_require_lanes(in, mf_in(in, 1), mf_in(in, 0)->element, mf_in_shape(in, 0)));
    return mf_give(in, resized(in->arena, mf_in(in, 0), true));
}

static mf_status eval_interleave(mf_frame *frame, const mf_op *op) {
    mf_tensor *result =
        mf_tensor_new(mf_result_type(op, 0)->element, mf_result_shape(frame, op, 0));
    for (int side = 0; side < 2; side++)
        mf_copy_row(result, (mf_row){side, 2}, mf_operand(frame, op, side), (mf_row){0, 1},
                    result->count / 2);
    return mf_yield(frame, op, result);
}

static bool generate_interleave(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *first = mf_gen_vector(gen, 1, 3);
    const mf_op *maker = first->op;
    mf_value *second = mf_is_named(maker, "vector.deinterleave") ? mf_result(maker, !first->index)
                                                                 : mf_gen_typed(gen, first->type);
    return MF_GEN_CHANCE(gen, "vector.interleave_swapped", 50)
               ? mf_gen_emit(gen, MF_GEN_OP(gen, kind, second, first))
               : mf_gen_emit(gen, MF_GEN_OP(gen, kind, first, second));
}

static mf_status infer_deinterleave(mf_inference *in) {
    MF_TRY(require_vectors(in, 1));
    MF_REQUIRE(in, mf_in(in, 0)->sizes[mf_in(in, 0)->rank - 1] % 2 == 0, "needs an even last size");
    mf_give(in, resized(in->arena, mf_in(in, 0), false));
    return mf_give(in, in->results.items[0]);
}

static bool parse_halves(mf_parser *parser, mf_op *op) {
    const mf_type *half = mf_parse_type(parser);
    return half && mf_add_result(op, half) && mf_add_result(op, half);
}

static void print_halves(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_append_type(printer->out, mf_result_type(op, 0));
}

static mf_status eval_deinterleave(mf_frame *frame, const mf_op *op) {
    const mf_tensor *source = mf_operand(frame, op, 0);
    mf_tensors halves = {0};
    for (int side = 0; side < 2; side++) {
        mf_push(&halves, mf_tensor_new(source->element, mf_result_shape(frame, op, side)));
        mf_copy_row(halves.items[side], (mf_row){0, 1}, source, (mf_row){side, 2},
                    source->count / 2);
    }
    return mf_yield_all(frame, op, &halves);
}

static bool generate_deinterleave(mf_gen *gen, const mf_op_kind *kind) {
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, mf_gen_vector(gen, 1, 3)));
}

/* Where a slice starts, in every dimension of the whole vector. */
static mf_dims slice_starts(const mf_op *op, const mf_type *whole) {
    const mf_attr *position = mf_attr_of(op, "pos");
    const mf_type *part = op->operands.count == 2 ? mf_operand_type(op, 0) : mf_result_type(op, 0);
    mf_dims starts = position ? MF_DIMS(mf_size_multiply(mf_saturate(mf_int_of(op, "pos")),
                                                         part->scalable ? MF_VSCALE : 1))
                              : mf_dims_of(op, "offsets");
    return mf_dims_join(starts, mf_dims_filled(MF_MAX(whole->rank - starts.count, 0), 0));
}

static mf_dims with_leading_units(mf_dims shape, int rank) {
    return mf_dims_join(mf_dims_filled(rank - shape.count, 1), shape);
}

static mf_status require_slice(mf_inference *in, const mf_type *whole, mf_dims part) {
    mf_dims starts = slice_starts(in->op, whole), strides = mf_dims_of(in->op, "strides");
    MF_REQUIRE(in, mf_dims_equal(strides, mf_dims_filled(strides.count, 1)),
               "its strides must be 1");
    MF_REQUIRE(in, starts.count == whole->rank && part.count <= whole->rank,
               "has a slice of too high a rank");
    part = with_leading_units(part, whole->rank);
    MF_EACH (d, part)
        MF_REQUIRE(
            in, part.at[d] > 0 && starts.at[d] >= 0 && starts.at[d] <= whole->sizes[d] - part.at[d],
            "has a slice that is out of range in dimension %d of %s", d, mf_type_text(whole).text);
    return MF_OK;
}

static mf_status infer_extract_slice(mf_inference *in) {
    const mf_type *whole = mf_in(in, 0);
    mf_dims sizes = mf_dims_of(in->op, "sizes"), shape = mf_shape_of(whole);
    MF_TRY(require_vectors(in, MF_MAX(sizes.count, 1)));
    MF_REQUIRE(in,
               mf_dims_of(in->op, "offsets").count == sizes.count &&
                   mf_dims_of(in->op, "strides").count == sizes.count,
               "must have as many offsets and strides as sizes");
    MF_EACH (d, sizes)
        shape.at[d] =
            mf_size_multiply(mf_saturate(sizes.at[d]), whole->scalable >> d & 1 ? MF_VSCALE : 1);
    MF_TRY(require_slice(in, whole, shape));
    return mf_give_shaped(in, whole, shape);
}

static mf_status infer_scalable_extract(mf_inference *in) {
    MF_TRY(require_vectors(in, 1));
    MF_TRY(mf_require_vector(in, mf_declared(in, 0), mf_in(in, 0)->rank));
    MF_TRY(require_slice(in, mf_in(in, 0), mf_shape_of(mf_declared(in, 0))));
    return give_declared(in);
}

static mf_status eval_extract_slice(mf_frame *frame, const mf_op *op) {
    const mf_tensor *whole = mf_operand(frame, op, 0);
    mf_view view = mf_window(whole->shape, slice_starts(op, mf_operand_type(op, 0)));
    return mf_yield(frame, op, mf_read_view(whole, view, mf_result_shape(frame, op, 0)));
}

static mf_status infer_insert_slice(mf_inference *in) {
    MF_TRY(require_vectors(in, 1));
    MF_REQUIRE(
        in,
        mf_attr_of(in->op, "pos") || (mf_dims_of(in->op, "offsets").count == mf_in(in, 1)->rank &&
                                      mf_dims_of(in->op, "strides").count == mf_in(in, 0)->rank),
        "must have an offset for each dimension of the whole, and a stride for each of the part");
    MF_TRY(require_slice(in, mf_in(in, 1), mf_in_shape(in, 0)));
    return mf_give(in, mf_in(in, 1));
}

static mf_status eval_insert_slice(mf_frame *frame, const mf_op *op) {
    const mf_type *whole = mf_operand_type(op, 1);
    const mf_tensor *given = mf_operand(frame, op, 0);
    mf_tensor *part = mf_reshape(given, with_leading_units(given->shape, whole->rank)),
              *result = mf_unshare(mf_take_operand(frame, op, 1));
    mf_update_slice(result, part, slice_starts(op, whole));
    mf_release(part);
    return mf_yield(frame, op, result);
}

/* Often it starts, or ends, where the slice that made the vector did. */
static bool generate_slice(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *whole = mf_gen_vector(gen, 1, MF_MAX_RANK);
    mf_dims shape = mf_shape_of(whole->type), starts = {0}, sizes = {0},
            before = mf_is_named(whole->op, "vector.insert_strided_slice")
                         ? mf_dims_of(whole->op, "offsets")
                         : MF_SCALAR_SHAPE;
    bool inserts = kind->def->operands == 2;
    int some = MF_GEN_CHANCE(gen, "vector.slice_all_dimensions", 60)
                   ? shape.count
                   : (int)mf_gen_between(gen, 1, shape.count);
    for (int d = 0; d < (inserts ? shape.count : some); d++) {
        bool entire = MF_GEN_CHANCE(gen, "vector.entire_dimension", 30);
        mf_dims_push(&starts, entire ? 0
                              : before.count && MF_GEN_CHANCE(gen, "vector.same_position", 60)
                                  ? before.at[d]
                                  : mf_gen_between(gen, 0, shape.at[d] - 1));
        if (!inserts || d >= shape.count - some)
            mf_dims_push(&sizes,
                         entire ? shape.at[d] : mf_gen_between(gen, 1, shape.at[d] - starts.at[d]));
    }
    mf_op *op = inserts
                    ? MF_GEN_OP(gen, kind, mf_gen_lanes(gen, whole->type->element, sizes), whole)
                    : MF_GEN_OP(gen, kind, whole);
    mf_set_dims(op, "offsets", starts);
    mf_set_dims(op, "strides", mf_dims_filled(some, 1));
    if (!inserts)
        mf_set_dims(op, "sizes", sizes);
    return mf_gen_emit_as(
        gen, op,
        inserts ? whole->type
                : mf_with_shape(gen->arena, whole->type, mf_dims_splice(shape, 0, some, sizes)));
}

#define CAST .operands = 1, .results = 1, .syntax = "% attrs : !0 to !r"
#define LIST(name)                                                                                 \
    { name, MF_AS_DIMS, .as_array = true }

const mf_op_def mf_vector_shape_ops[] = {
    {"broadcast", CAST, .infer = infer_broadcast, .eval = eval_broadcast,
     .generate = generate_broadcast, .weight = 26},
    /* Up to MLIR 21. Its variant says that it takes only a scalar. */
    {"splat", .operands = 1, .results = 1, .syntax = "% attrs : !r,e0", .infer = infer_broadcast,
     .variant = 1, .eval = eval_broadcast, .generate = generate_broadcast, .weight = 5},
    {"shape_cast", CAST, .infer = infer_shape_cast, .eval = mf_eval_reshape,
     .generate = generate_shape_cast, .weight = 26},
    {"bitcast", CAST, .takes = MF_BITS | MF_FLOATS | MF_INDEXES, .infer = infer_bitcast,
     .eval = eval_bitcast, .generate = generate_bitcast, .weight = 8},
    {"transpose", .operands = 1, .results = 1, .attrs = MF_ATTRS({"permutation", MF_AS_DIMS}),
     .syntax = "% , $permutation attrs : !0 to !r", .respell = respell_transpose,
     .infer = infer_transpose, .eval = eval_transpose, .generate = generate_transpose,
     .weight = 20},
    {"shuffle", .operands = 2, .results = 1, .attrs = MF_ATTRS({"mask", MF_AS_ANY}),
     .syntax = "% , % @mask", .parse = parse_shuffle, .print = print_shuffle,
     .respell = respell_shuffle, .infer = infer_shuffle, .eval = eval_shuffle,
     .generate = generate_shuffle, .weight = 10},
    {"interleave", .operands = 2, .results = 1, .syntax = "% , % attrs : !0,1 -> !r",
     .infer = infer_interleave, .eval = eval_interleave, .generate = generate_interleave,
     .weight = 4},
    {"deinterleave", .operands = 1, .results = 2, .syntax = "% attrs : !0 -> @",
     .parse = parse_halves, .print = print_halves, .infer = infer_deinterleave,
     .eval = eval_deinterleave, .generate = generate_deinterleave, .weight = 4},
    {"extract_strided_slice", CAST,
     .attrs = MF_ATTRS(LIST("offsets"), LIST("sizes"), LIST("strides")),
     .infer = infer_extract_slice, .eval = eval_extract_slice, .generate = generate_slice,
     .weight = 18},
    {"insert_strided_slice", .operands = 2, .results = 1,
     .attrs = MF_ATTRS(LIST("offsets"), LIST("strides")), .syntax = "% , % attrs : !0 into !1,r",
     .infer = infer_insert_slice, .eval = eval_insert_slice, .generate = generate_slice,
     .weight = 14},
    {"scalable.extract", .operands = 1, .results = 1, .attrs = MF_ATTRS({"pos", MF_AS_INT}),
     .syntax = "% [ $pos ] attrs : !r from !0", .infer = infer_scalable_extract,
     .eval = eval_extract_slice},
    {"scalable.insert", .operands = 2, .results = 1, .attrs = MF_ATTRS({"pos", MF_AS_INT}),
     .syntax = "% , % [ $pos ] attrs : !0 into !1,r", .infer = infer_insert_slice,
     .eval = eval_insert_slice},
    {0},
};
