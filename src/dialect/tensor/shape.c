/* Ops that ask for a tensor's shape, or give its elements another shape or type. */
#include "compute/convert.h"
#include "dialect/tensor/tensor.h"

static mf_status infer_query(mf_inference *in) {
    MF_TRY(mf_require_tensor(in, mf_in(in, 0), "operand 0"));
    MF_TRY(mf_require_indices(in, 1, in->operands.count - 1));
    return mf_give(in, mf_scalar_type(in->arena, MF_INDEX));
}

static mf_status yield_index(mf_frame *frame, const mf_op *op, int64_t value) {
    return mf_yield(frame, op,
                    mf_tensor_filled(MF_INDEX, MF_SCALAR_SHAPE, (mf_scalar){.i = value}));
}

static mf_status eval_rank(mf_frame *frame, const mf_op *op) {
    return yield_index(frame, op, mf_operand(frame, op, 0)->shape.count);
}

mf_status mf_eval_dim(mf_frame *frame, const mf_op *op) {
    const mf_dims *shape = &mf_operand(frame, op, 0)->shape;
    mf_scalar axis;
    MF_TRY(mf_decide(frame, op, mf_operand(frame, op, 1), "a dimension", &axis));
    if (axis.i < 0 || axis.i >= shape->count)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "asks for dimension %lld of %s",
                          (long long)axis.i, mf_dims_text(*shape).text);
    return yield_index(frame, op, shape->at[axis.i]);
}

static bool generate_query(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operands[2] = {mf_gen_any_tensor(gen, 1)};
    if (kind->def->operands == 2)
        operands[1] = mf_gen_index(gen, 0, operands[0]->type->rank - 1);
    return mf_gen_emit(gen, mf_gen_op_of(gen, kind, operands, kind->def->operands));
}

static mf_status require_tensors(mf_inference *in, bool same_element) {
    MF_TRY(mf_require_tensor(in, mf_in(in, 0), "operand 0"));
    MF_TRY(mf_require_tensor(in, mf_declared(in, 0), "the result"));
    MF_REQUIRE(in, !same_element || mf_same_element_type(mf_in(in, 0), mf_declared(in, 0)),
               "cannot change the element type, from %s to %s", mf_type_text(mf_in(in, 0)).text,
               mf_type_text(mf_declared(in, 0)).text);
    return MF_OK;
}

/* The declared sizes win, so that a run which contradicts them reaches the evaluator. */
static mf_status give_settled(mf_inference *in, mf_dims found) {
    mf_dims shape = mf_shape_of(mf_declared(in, 0));
    MF_EACH (d, shape)
        if (shape.at[d] == MF_DYNAMIC)
            shape.at[d] = d < found.count ? found.at[d] : 0;
    return mf_give_sizes(in, shape);
}

static mf_status infer_cast(mf_inference *in) {
    const mf_type *from = mf_operand_type(in->op, 0), *to = mf_declared(in, 0);
    MF_TRY(require_tensors(in, true));
    MF_REQUIRE(in, mf_types_compatible(from, to), "cannot cast %s to %s", mf_type_text(from).text,
               mf_type_text(to).text);
    return to->rank == MF_UNRANKED ? mf_give(in, mf_in(in, 0))
                                   : give_settled(in, mf_in_shape(in, 0));
}

mf_status mf_eval_shape_cast(mf_frame *frame, const mf_op *op) {
    const mf_tensor *operand = mf_operand(frame, op, 0);
    if (!mf_conforms(operand, mf_result_type(op, 0)))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "casts %s to %s",
                          mf_value_type_text(operand).text,
                          mf_type_text(mf_result_type(op, 0)).text);
    return mf_yield(frame, op, mf_take_operand(frame, op, 0));
}

/* There and back, since other rows take only static types. */
static bool generate_cast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_any_tensor(gen, 1);
    mf_dims shape = mf_shape_of(operand->type);
    MF_EACH (d, shape)
        shape.at[d] = MF_GEN_CHANCE(gen, "tensor.dynamic_cast", 60) ? MF_DYNAMIC : shape.at[d];
    mf_value *vague = mf_gen_emit_as(gen, MF_GEN_OP(gen, kind, operand),
                                     mf_with_shape(gen->arena, operand->type, shape));
    return mf_gen_emit_as(gen, MF_GEN_OP(gen, kind, vague), operand->type);
}

static mf_status infer_bitcast(mf_inference *in) {
    const mf_type *from = mf_in(in, 0), *to = mf_declared(in, 0);
    MF_TRY(require_tensors(in, false));
    MF_TRY(mf_require_class(in, to, MF_BITS | MF_FLOATS, "the result"));
    MF_REQUIRE(in, from->element.bits == to->element.bits, "cannot change the width, from %s to %s",
               mf_type_text(from).text, mf_type_text(to).text);
    return mf_give_shaped(in, to, mf_shape_of(from));
}

static mf_status eval_bitcast(mf_frame *frame, const mf_op *op) {
    const mf_tensor *operand = mf_operand(frame, op, 0);
    return mf_yield(
        frame, op,
        mf_bitcast(&frame->numerics, operand, mf_result_type(op, 0)->element, operand->shape));
}

static bool generate_bitcast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_FLOATS, 1, MF_MAX_RANK);
    return mf_gen_emit_as(
        gen, MF_GEN_OP(gen, kind, operand),
        mf_with_element(gen->arena, operand->type, MF_INT(operand->type->element.bits)));
}

static mf_status yield_reshaped(mf_frame *frame, const mf_op *op, mf_dims shape) {
    const mf_tensor *operand = mf_operand(frame, op, 0);
    MF_TRY(mf_check_sizes(frame, op, shape));
    if (mf_dims_product(shape) != operand->count ||
        !mf_dims_equal(shape, mf_result_shape(frame, op, 0)))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "reshapes %s to %s for the result %s",
                          mf_dims_text(operand->shape).text, mf_dims_text(shape).text,
                          mf_type_text(mf_result_type(op, 0)).text);
    return mf_yield(frame, op, mf_reshape(operand, shape));
}

static mf_status infer_reshape(mf_inference *in) {
    const mf_type *from = mf_operand_type(in->op, 0), *to = mf_declared(in, 0);
    mf_dims sizes;
    MF_TRY(require_tensors(in, true));
    MF_TRY(mf_shape_operand(in, 1, &sizes));
    if (to->rank == MF_UNRANKED)
        return mf_give_sizes(in, sizes);
    MF_REQUIRE(in, sizes.count == to->rank, "has %d sizes for a result of rank %d", sizes.count,
               to->rank);
    MF_REQUIRE(in,
               !mf_is_static(from) || !mf_is_static(to) ||
                   mf_dims_product(mf_shape_of(from)) == mf_dims_product(mf_shape_of(to)),
               "cannot reshape %s to %s", mf_type_text(from).text, mf_type_text(to).text);
    return give_settled(in, sizes);
}

static mf_status eval_reshape(mf_frame *frame, const mf_op *op) {
    return yield_reshaped(frame, op, mf_tensor_dims(mf_operand(frame, op, 1)));
}

static bool generate_reshape(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_any_tensor(gen, 1);
    mf_dims from = mf_shape_of(operand->type);
    mf_dims to = MF_GEN_CHANCE(gen, "tensor.flat", 40)
                     ? MF_DIMS(mf_dims_product(from))
                     : mf_dims_select(from, mf_gen_axes(gen, from.count, from.count));
    mf_value *sizes = mf_gen_constant(gen, mf_tensor_type(gen->arena, MF_INDEX, MF_DIMS(to.count)),
                                      mf_release_with(gen->arena, mf_tensor_of_dims(MF_INDEX, to)));
    return mf_gen_emit_as(gen, MF_GEN_OP(gen, kind, operand, sizes),
                          mf_with_shape(gen->arena, operand->type, to));
}

/* Multiplies out each group of the reassociation. The groups take the dimensions in order; with no
 * group, all must have size 1. Returns false if that is not so. */
static bool collapse(const mf_op *op, mf_dims wide, mf_dims *narrow) {
    const mf_attr *groups = mf_attr_of(op, "reassociation");
    int next = 0;
    *narrow = MF_SCALAR_SHAPE;
    if (groups->kind != MF_ATTR_ARRAY)
        return false;
    MF_EACH (g, groups->items) {
        mf_dims group = mf_attr_dims(groups->items.items[g]);
        MF_EACH (i, group)
            if (next == wide.count || group.at[i] != next++)
                return false;
        if (!group.count)
            return false;
        mf_dims sizes = mf_dims_select(wide, group);
        mf_dims_push(narrow, mf_count_dynamic(sizes) ? MF_DYNAMIC : mf_dims_product(sizes));
    }
    return narrow->count ? next == wide.count
                         : mf_shapes_compatible(wide, mf_dims_filled(wide.count, 1));
}

/* `starts` has a bit for each dimension that begins a group. */
static void set_reassociation(mf_op *op, int rank, unsigned starts) {
    mf_arena *arena = &op->module->arena;
    mf_attr groups = {.kind = MF_ATTR_ARRAY, .items = {0}}, group = groups;
    for (int d = 0; d < rank; d++) {
        mf_push_in(arena, &group.items, mf_int_attr(arena, d));
        if (d + 1 == rank || starts >> (d + 1) & 1) {
            mf_push_in(arena, &groups.items, mf_keep_attr(arena, group));
            group.items = (mf_attr_list){0};
        }
    }
    mf_set_attr(op, "reassociation", mf_keep_attr(arena, groups));
}

static mf_status infer_collapse_shape(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_require_tensor(in, mf_in(in, 0), "operand 0"));
    MF_REQUIRE(in, collapse(in->op, mf_in_shape(in, 0), &shape),
               "attribute 'reassociation' must group the operand's dimensions, in order");
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

static mf_status eval_collapse_shape(mf_frame *frame, const mf_op *op) {
    return yield_reshaped(frame, op, mf_result_shape(frame, op, 0));
}

static bool generate_collapse_shape(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_any_tensor(gen, 2);
    int rank = operand->type->rank;
    unsigned starts = (unsigned)mf_choose(gen->choices, 1 << rank);
    mf_op *op = MF_GEN_OP(gen, kind, operand);
    set_reassociation(op, rank, starts & ~(1U << mf_gen_between(gen, 1, rank - 1)));
    return mf_gen_emit(gen, op);
}

static bool parse_output_shape(mf_parser *parser, mf_op *op) {
    return !mf_accept(parser, "output_shape") ||
           (mf_expect(parser, "[") && mf_parse_mixed_list(parser, op, "static_output_shape") &&
            mf_expect(parser, "]"));
}

/* MLIR 16 has no output_shape, and later versions insist on it. */
static void print_output_shape(mf_printer *printer, const mf_op *op) {
    if (mf_attr_of(op, "static_output_shape") && !printer->options.no_properties) {
        mf_print(printer, " output_shape [");
        mf_print_mixed_list(printer, op, "static_output_shape", &(int){1});
        mf_print(printer, "]");
    }
}

static mf_dims output_shape(const mf_op *op) {
    return mf_attr_of(op, "static_output_shape") ? mf_mixed_list(op, "static_output_shape")
                                                 : mf_shape_of(mf_result_type(op, 0));
}

/* Without an output_shape, the one dynamic size of a group is what the others leave. */
static mf_dims implied_sizes(const mf_op *op, mf_dims narrow, mf_dims wide) {
    const mf_attr *groups = mf_attr_of(op, "reassociation");
    MF_EACH (g, narrow) {
        mf_dims group = mf_attr_dims(groups->items.items[g]), sizes = mf_dims_select(wide, group);
        int unknown = mf_dims_find(sizes, MF_DYNAMIC);
        if (mf_count_dynamic(sizes) != 1 || narrow.at[g] == MF_DYNAMIC)
            continue;
        sizes.at[unknown] = 1;
        wide.at[group.at[unknown]] = narrow.at[g] / MF_MAX(mf_dims_product(sizes), 1);
    }
    return wide;
}

static mf_status infer_expand_shape(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_type *from = mf_operand_type(op, 0);
    mf_dims wide = mf_shape_of(mf_declared(in, 0)), sizes = output_shape(op), narrow;
    bool stated = mf_attr_of(op, "static_output_shape");
    MF_TRY(require_tensors(in, true));
    MF_TRY(mf_require_indices(in, 1, stated ? mf_count_dynamic(sizes) : 0));
    MF_REQUIRE(in,
               mf_shapes_compatible(sizes, wide) && collapse(op, wide, &narrow) &&
                   narrow.count == mf_in(in, 0)->rank &&
                   (from->rank == MF_UNRANKED || mf_shapes_compatible(narrow, mf_shape_of(from))),
               "cannot expand %s to %s with this reassociation and output shape",
               mf_type_text(from).text, mf_type_text(mf_declared(in, 0)).text);
    return give_settled(in, stated ? mf_known_entries(in, sizes, &(int){1})
                                   : implied_sizes(op, mf_in_shape(in, 0), wide));
}

static mf_status eval_expand_shape(mf_frame *frame, const mf_op *op) {
    mf_dims shape = op->operands.count > 1 ? output_shape(op) : mf_result_shape(frame, op, 0);
    MF_TRY(mf_read_entries(frame, op, &shape, &(int){1}));
    MF_TRY(mf_check_sizes(frame, op, shape));
    mf_dims narrow, source = mf_operand(frame, op, 0)->shape;
    if (!collapse(op, shape, &narrow) || !mf_dims_equal(narrow, source))
        return mf_fail_at(frame->error, MF_UNDEFINED, op,
                          "expands %s to %s, whose groups do not multiply to those sizes",
                          mf_dims_text(source).text, mf_dims_text(shape).text);
    return yield_reshaped(frame, op, shape);
}

static bool generate_expand_shape(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_any_tensor(gen, 1);
    mf_dims from = mf_shape_of(operand->type), to = {0};
    int split = mf_choose(gen->choices, from.count);
    unsigned starts = 0;
    MF_EACH (d, from) {
        int64_t left = from.at[d];
        starts |= 1U << to.count;
        for (bool splits = d == split || MF_GEN_CHANCE(gen, "tensor.split_more", 15);
             splits && to.count < 4; splits = MF_GEN_CHANCE(gen, "tensor.split_more", 15)) {
            int64_t factor = MF_GEN_CHANCE(gen, "tensor.trailing_unit", 20)
                                 ? MF_MAX(left, 1)
                                 : mf_gen_between(gen, 1, 4);
            while (left % factor)
                factor--;
            mf_dims_push(&to, factor);
            left /= factor;
        }
        mf_dims_push(&to, left);
    }
    if (to.count == from.count)
        return false;
    mf_op *op = MF_GEN_OP(gen, kind, operand);
    set_reassociation(op, to.count, starts);
    mf_set_dims(op, "static_output_shape", to);
    mf_add_result(op, mf_with_shape(gen->arena, operand->type, to));
    if (!mf_gen_takes(gen, op))
        mf_remove_attr(op, "static_output_shape");
    return mf_gen_emit(gen, op);
}

const mf_op_def mf_tensor_shape_ops[] = {
    {"dim", .operands = 2, .results = 1, .traits = MF_MAY_BE_UNDEFINED,
     .syntax = "attrs % , % : !0,ir", .infer = infer_query, .eval = mf_eval_dim,
     .generate = generate_query, .weight = 2},
    {"rank", .operands = 1, .results = 1, .syntax = "% attrs : !0,ir", .infer = infer_query,
     .eval = eval_rank, .generate = generate_query, .weight = 1},
    {"cast", .operands = 1, .results = 1, .traits = MF_MAY_BE_UNDEFINED | MF_ON_STRINGS,
     .syntax = "% attrs : !0 to !r", .infer = infer_cast, .eval = mf_eval_shape_cast,
     .generate = generate_cast, .weight = 2},
    {"bitcast", .operands = 1, .results = 1, .takes = MF_BITS | MF_FLOATS,
     .syntax = "% attrs : !0 to !r", .infer = infer_bitcast, .eval = eval_bitcast,
     .generate = generate_bitcast, .weight = 1},
    {"reshape", .operands = 2, .results = 1, .traits = MF_MAY_BE_UNDEFINED, .shape_operands = 2,
     .syntax = "% ( % ) attrs :function", .infer = infer_reshape, .eval = eval_reshape,
     .generate = generate_reshape, .weight = 2},
    {"collapse_shape", .operands = 1, .results = 1, .attrs = MF_ATTRS({"reassociation", MF_AS_ANY}),
     .syntax = "% $reassociation attrs : !0 into !r", .infer = infer_collapse_shape,
     .eval = eval_collapse_shape, .generate = generate_collapse_shape, .weight = 3},
    {"expand_shape", .operands = 1, .results = 1, .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .shape_operands = ~1U,
     .attrs =
         MF_ATTRS({"reassociation", MF_AS_ANY}, {"static_output_shape", MF_AS_DIMS, MF_OPTIONAL}),
     .syntax = "% $reassociation @static_output_shape attrs : !0 into !r",
     .parse = parse_output_shape, .print = print_output_shape, .infer = infer_expand_shape,
     .eval = eval_expand_shape, .generate = generate_expand_shape, .weight = 3},
    {0},
};
