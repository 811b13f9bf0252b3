/* Ops that make a tensor, or lay one out anew. */
#include "dialect/stablehlo/movement/slice.h"

/* The usual form is just the value. One whose type is not the result's is written much as in
 * generic form. */
static bool parse_constant(mf_parser *parser, mf_op *op) {
    if (mf_accept(parser, "(")) {
        bool properties = mf_expect(parser, ")") && mf_accept(parser, "<");
        return !parser->failed &&
               (!properties || (mf_parse_attrs(parser, op) && mf_expect(parser, ">"))) &&
               mf_parse_attrs(parser, op) && mf_expect(parser, ":") &&
               mf_parse_signature(parser, op);
    }
    mf_location where = mf_here(parser);
    const mf_attr *value = mf_parse_attrs(parser, op) ? mf_parse_attr(parser) : NULL;
    if (!value || !value->type || value->kind == MF_ATTR_TYPE)
        return mf_parse_error(parser, where, "expected a value such as dense<1> : tensor<i32>");
    mf_set_attr(op, "value", value);
    return mf_add_result(op, value->type);
}

static void print_constant(mf_printer *printer, const mf_op *op) {
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " ");
    mf_append_attr(printer->out, mf_attr_of(op, "value"));
}

static bool has_type_of_value(const mf_op *op) {
    return mf_types_equal(mf_attr_of(op, "value")->type, mf_result_type(op, 0));
}

static mf_status infer_constant(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    MF_REQUIRE(in, value->type && value->kind != MF_ATTR_TYPE && mf_is_tensor(value->type),
               "attribute 'value' must be dense elements");
    MF_REQUIRE(in, in->op->results.count == 0 || mf_is_static(mf_declared(in, 0)),
               "result must be a statically shaped tensor");
    /* A quantised constant is written as its storage integers. */
    bool quantized = in->op->results.count && mf_type_class(mf_declared(in, 0)) == MF_QUANTIZED;
    return quantized ? mf_give_shaped(in, mf_declared(in, 0), mf_shape_of(value->type))
                     : mf_give(in, value->type);
}

static mf_status infer_iota(mf_inference *in) {
    const mf_type *type = mf_declared(in, 0);
    MF_REQUIRE(in, mf_is_static(type), "result must be a statically shaped tensor");
    MF_TRY(mf_require_class(in, type, MF_NUMBERS | MF_QUANTIZED, "the result"));
    MF_TRY(mf_require_axes(in, "iota_dimension", MF_DIMS(mf_int_of(in->op, "iota_dimension")),
                           type->rank));
    return mf_give(in, type);
}

mf_status mf_hlo_eval_iota(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_iota(&frame->numerics, mf_result_type(op, 0)->element,
                            mf_result_shape(frame, op, 0), (int)mf_int_of(op, "iota_dimension")));
}

static mf_value *pick_tensor(mf_gen *gen, int least_rank) {
    return mf_gen_pick(gen, MF_ANY_ELEMENT, least_rank, MF_MAX_RANK);
}

static bool generate_iota(mf_gen *gen, const mf_op_kind *kind) {
    const mf_type *type = mf_gen_pick(gen, MF_NUMBERS, 1, MF_MAX_RANK)->type;
    return mf_hlo_iota(gen, type, mf_choose(gen->choices, type->rank));
}

mf_status mf_hlo_check_broadcast(mf_inference *in, mf_dims to) {
    mf_dims from = mf_in_shape(in, 0), dimensions = mf_dims_of(in->op, "broadcast_dimensions");
    MF_REQUIRE(in, dimensions.count == from.count,
               "broadcast_dimensions size (%d) does not match operand rank (%d)", dimensions.count,
               from.count);
    MF_TRY(mf_require_axes(in, "broadcast_dimensions", dimensions, to.count));
    MF_EACH (d, from)
        MF_REQUIRE(in, from.at[d] == 1 || mf_sizes_compatible(from.at[d], to.at[dimensions.at[d]]),
                   "cannot broadcast dimension %d of %s to %s", d, mf_dims_text(from).text,
                   mf_dims_text(to).text);
    return MF_OK;
}

static mf_status infer_broadcast_in_dim(mf_inference *in) {
    mf_dims to = mf_shape_of(mf_declared(in, 0)),
            dimensions = mf_dims_of(in->op, "broadcast_dimensions");
    MF_TRY(mf_hlo_check_broadcast(in, to));
    MF_EACH (d, dimensions)
        if (to.at[dimensions.at[d]] == MF_DYNAMIC)
            to.at[dimensions.at[d]] = mf_in(in, 0)->sizes[d];
    return mf_give_shaped(in, mf_in(in, 0), to);
}

mf_status mf_hlo_eval_broadcast(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_broadcast(mf_operand(frame, op, 0), mf_dims_of(op, "broadcast_dimensions"),
                                 mf_result_shape(frame, op, 0)));
}

static bool generate_broadcast_in_dim(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_ANY_ELEMENT, 0, 3);
    mf_dims from = mf_shape_of(operand->type);
    mf_dims to = mf_gen_shape(gen, from.count + (int)mf_gen_between(gen, from.count == 0, 2));
    mf_dims dimensions = mf_gen_axes(gen, to.count, from.count);
    if (MF_GEN_CHANCE(gen, "hlo.sorted_broadcast", 70))
        dimensions = mf_dims_sort(dimensions);
    MF_EACH (d, from)
        if (from.at[d] != 1 || MF_GEN_CHANCE(gen, "hlo.keep_unit", 40))
            to.at[dimensions.at[d]] = from.at[d];
    return mf_hlo_broadcast(gen, operand, dimensions, to);
}

static mf_status infer_broadcast(mf_inference *in) {
    mf_dims sizes = mf_dims_of(in->op, "broadcast_sizes");
    MF_REQUIRE(in, sizes.count + mf_in(in, 0)->rank <= MF_MAX_RANK,
               "would have a result of more than %d dimensions", MF_MAX_RANK);
    return mf_give_shaped(in, mf_in(in, 0), mf_dims_join(sizes, mf_in_shape(in, 0)));
}

static mf_status eval_broadcast(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_broadcast_trailing(mf_operand(frame, op, 0), mf_result_shape(frame, op, 0)));
}

static bool generate_broadcast(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = MF_GEN_OP(gen, kind, mf_gen_pick(gen, MF_ANY_ELEMENT, 0, 3));
    mf_set_dims(op, "broadcast_sizes", mf_gen_shape(gen, 1));
    return mf_gen_emit(gen, op);
}

/* With bounded dynamism, one dynamic size may pass through. */
static mf_status infer_reshape(mf_inference *in) {
    mf_dims from = mf_in_shape(in, 0), to = mf_shape_of(mf_declared(in, 0));
    int unknown = mf_dims_find(to, MF_DYNAMIC);
    if (unknown >= 0 && mf_is_static(mf_in(in, 0))) {
        to.at[unknown] = 1;
        to.at[unknown] = mf_dims_product(to) > 0 ? mf_dims_product(from) / mf_dims_product(to) : 0;
    }
    MF_REQUIRE(in, !mf_is_static(mf_in(in, 0)) || mf_dims_product(from) == mf_dims_product(to),
               "cannot reshape %s to %s: the numbers of elements differ", mf_dims_text(from).text,
               mf_dims_text(to).text);
    return mf_give_shaped(in, mf_in(in, 0), to);
}

/* Deals the prime factors of each size out again, mostly in order: that merges and splits. */
static bool generate_reshape(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = pick_tensor(gen, 0);
    mf_dims from = mf_shape_of(operand->type);
    mf_dims to = mf_dims_filled((int)mf_gen_between(gen, mf_dims_product(from) != 1, 4), 1);
    bool in_order = MF_GEN_CHANCE(gen, "hlo.reshape_in_order", 70);
    int at = 0;
    for (int d = 0; d < from.count && to.count; d++) {
        for (int64_t rest = from.at[d], factor = 2; rest != 1; factor++) {
            for (; rest != 1 && rest % factor == 0; rest = rest ? rest / factor : 1) {
                int next = at + MF_GEN_CHANCE(gen, "hlo.reshape_next", 50);
                at = in_order ? MF_MIN(next, to.count - 1) : mf_choose(gen->choices, to.count);
                to.at[at] *= rest ? factor : 0;
            }
        }
    }
    return mf_hlo_reshape(gen, operand, to);
}

static mf_status infer_transpose(mf_inference *in) {
    mf_dims permutation = mf_dims_of(in->op, "permutation"), shape = mf_in_shape(in, 0);
    MF_REQUIRE(
        in, permutation.count == shape.count && mf_are_axes(permutation, shape.count),
        "attribute 'permutation' must be a permutation of the operand's %d dimensions, but is %s",
        shape.count, mf_dims_text(permutation).text);
    return mf_give_shaped(in, mf_in(in, 0), mf_dims_select(shape, permutation));
}

static mf_status eval_transpose(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_transpose(mf_operand(frame, op, 0), mf_dims_of(op, "permutation")));
}

static bool generate_transpose(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = pick_tensor(gen, 2);
    mf_dims permutation = mf_gen_axes(gen, operand->type->rank, operand->type->rank);
    mf_op *op = MF_GEN_OP(gen, kind, operand);
    mf_set_dims(op, "permutation", permutation);
    return (!mf_dims_sorted(permutation) || MF_GEN_CHANCE(gen, "hlo.identity_transpose", 15)) &&
           mf_gen_emit(gen, op);
}

static mf_status infer_reverse(mf_inference *in) {
    MF_TRY(mf_require_axes(in, "dimensions", mf_dims_of(in->op, "dimensions"), mf_in(in, 0)->rank));
    return mf_give(in, mf_in(in, 0));
}

static mf_status eval_reverse(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op, mf_reverse(mf_operand(frame, op, 0), mf_dims_of(op, "dimensions")));
}

static bool generate_reverse(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = pick_tensor(gen, 1);
    mf_op *op = MF_GEN_OP(gen, kind, operand);
    mf_set_dims(
        op, "dimensions",
        mf_gen_axes(gen, operand->type->rank, (int)mf_gen_between(gen, 1, operand->type->rank)));
    return mf_gen_emit(gen, op);
}

static bool generate_concatenate(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *pieces[4], *main_piece = pick_tensor(gen, 1);
    mf_dims shape = mf_shape_of(main_piece->type);
    int count = MF_GEN_CHANCE(gen, "hlo.two_pieces", 65)
                    ? 2
                    : (int)mf_gen_between(gen, 1, MF_COUNT(pieces));
    int axis = mf_choose(gen->choices, shape.count), place = mf_choose(gen->choices, count);
    for (int i = 0; i < count; i++) {
        shape.at[axis] = MF_GEN_CHANCE(gen, "hlo.equal_pieces", 50)
                             ? main_piece->type->sizes[axis]
                             : mf_gen_between(gen, !gen->config.empties, 3);
        pieces[i] = i == place
                        ? main_piece
                        : mf_gen_typed(gen, mf_with_shape(gen->arena, main_piece->type, shape));
    }
    mf_op *op = mf_gen_op_of(gen, kind, pieces, count);
    mf_set_int(op, "dimension", axis);
    return mf_gen_emit(gen, op);
}

const mf_op_def mf_hlo_shape_ops[] = {
    {"constant", .results = 1, .traits = MF_CONSTANT, .attrs = MF_ATTRS({"value", MF_AS_ANY}),
     .syntax = "@value", .parse = parse_constant, .print = print_constant,
     .fits_syntax = has_type_of_value, .infer = infer_constant, .eval = mf_eval_constant},
    {"iota", .results = 1, .attrs = MF_ATTRS({"iota_dimension", MF_AS_INT}),
     .syntax = "dim = $iota_dimension attrs :results", .infer = infer_iota,
     .eval = mf_hlo_eval_iota, .generate = generate_iota, .weight = 8},
    {"broadcast_in_dim", .operands = 1, .results = 1,
     .attrs = MF_ATTRS({"broadcast_dimensions", MF_AS_DIMS}),
     .syntax = "% , dims = $broadcast_dimensions attrs :function", .infer = infer_broadcast_in_dim,
     .eval = mf_hlo_eval_broadcast, .generate = generate_broadcast_in_dim, .weight = 12},
    {"broadcast", .operands = 1, .results = 1, .attrs = MF_ATTRS({"broadcast_sizes", MF_AS_DIMS}),
     .syntax = "% , sizes = $broadcast_sizes attrs :function", .infer = infer_broadcast,
     .eval = eval_broadcast, .generate = generate_broadcast, .weight = 1},
    {"reshape", .operands = 1, .results = 1, .syntax = "% attrs :function", .infer = infer_reshape,
     .eval = mf_eval_reshape, .generate = generate_reshape, .weight = 12},
    {"transpose", .operands = 1, .results = 1, .attrs = MF_ATTRS({"permutation", MF_AS_DIMS}),
     .syntax = "% , dims = $permutation attrs :function", .infer = infer_transpose,
     .eval = eval_transpose, .generate = generate_transpose, .weight = 12},
    {"reverse", .operands = 1, .results = 1, .attrs = MF_ATTRS({"dimensions", MF_AS_DIMS}),
     .syntax = "% , dims = $dimensions attrs :same", .infer = infer_reverse, .eval = eval_reverse,
     .generate = generate_reverse, .weight = 8},
    {"concatenate", .operands = 1, .results = 1, .traits = MF_VARIADIC,
     .attrs = MF_ATTRS({"dimension", MF_AS_INT}), .syntax = "%* , dim = $dimension attrs :function",
     .infer = mf_infer_concatenate, .eval = mf_eval_concatenate, .generate = generate_concatenate,
     .weight = 12},
    {0},
};
