/* Ops that read a size, or take their result's shape from an operand. XLA compiles static shapes
 * only, so they are generated with constant shape operands. */
#include "compute/convert.h"
#include "dialect/stablehlo/movement/slice.h"

static mf_status require_dimension(mf_inference *in) {
    int64_t dimension = mf_int_of(in->op, "dimension");
    MF_REQUIRE(in, dimension >= 0 && dimension < mf_in(in, 0)->rank,
               "requires dimension attribute in range [0, %d); found (%lld)", mf_in(in, 0)->rank,
               (long long)dimension);
    return MF_OK;
}

static mf_status infer_get_dimension_size(mf_inference *in) {
    MF_TRY(require_dimension(in));
    return mf_give(in, mf_tensor_type(in->arena, MF_I32, MF_SCALAR_SHAPE));
}

static mf_status eval_get_dimension_size(mf_frame *frame, const mf_op *op) {
    mf_scalar size = {.i = mf_operand(frame, op, 0)->shape.at[mf_int_of(op, "dimension")]};
    return mf_yield(frame, op, mf_tensor_filled(MF_I32, MF_SCALAR_SHAPE, size));
}

static bool generate_get_dimension_size(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = MF_GEN_OP(gen, kind, mf_gen_pick(gen, MF_ANY_ELEMENT, 1, MF_MAX_RANK));
    mf_set_int(op, "dimension", mf_choose(gen->choices, mf_operand_type(op, 0)->rank));
    return mf_gen_emit(gen, op);
}

/* A static size in the declared type is only a bound, so any size operand suits it. */
static mf_status infer_set_dimension_size(mf_inference *in) {
    MF_REQUIRE(in, mf_in(in, 1)->rank == 0 && mf_same_element(mf_in(in, 1)->element, MF_I32),
               "size operand should be of rank-0 and hold an i32, but is %s",
               mf_type_text(mf_in(in, 1)).text);
    MF_TRY(require_dimension(in));
    int64_t d = mf_int_of(in->op, "dimension");
    mf_dims shape = mf_in_shape(in, 0), declared = mf_shape_of(mf_declared(in, 0));
    shape.at[d] = d < declared.count && declared.at[d] != MF_DYNAMIC ? declared.at[d]
                  : in->values[1] ? mf_get_index(in->values[1], 0)
                                  : MF_DYNAMIC;
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

static mf_status compute_set_dimension_size(mf_step *s) {
    mf_term x = mf_arg(s, 0), filler = zeros(s, x->element, MF_SCALAR_SHAPE);
    mf_dims shape = mf_out_shape(s, 0), origin = mf_dims_filled(shape.count, 0);
    int64_t d = mf_int_of(s->op, "dimension");
    if (shape.at[d] != mf_get_index(mf_arg(s, 1), 0))
        return mf_unsupported(s, "a result whose type is static, and has another size");
    if (shape.at[d] > x->shape.at[d])
        filler = mf_opened(s, filler, "it uncovers elements that were never set");
    return mf_out_new(s, mf_pad(x, filler, origin, origin, shape));
}

/* The result's shape, as far as a shape operand and the declared type tell it. */
static mf_status read_output_shape(mf_inference *in, int operand, mf_dims *shape) {
    const mf_type *declared = mf_declared(in, 0);
    MF_TRY(mf_shape_operand(in, operand, shape));
    MF_REQUIRE(in, declared->rank == MF_UNRANKED || declared->rank == shape->count,
               "result should have a rank equal to the number of elements in operand %d", operand);
    MF_REQUIRE(in,
               declared->rank == MF_UNRANKED || mf_shapes_compatible(*shape, mf_shape_of(declared)),
               "output shape %s is incompatible with return type of operation %s",
               mf_dims_text(*shape).text, mf_type_text(declared).text);
    for (int d = 0; d < declared->rank; d++)
        shape->at[d] = shape->at[d] == MF_DYNAMIC ? declared->sizes[d] : shape->at[d];
    return MF_OK;
}

static mf_value *any_shape_constant(mf_gen *gen, mf_dims values) {
    return mf_gen_ints(gen, MF_GEN_CHANCE(gen, "hlo.dynamic.i32_shape", 50) ? MF_I32 : MF_I64,
                       values);
}

static mf_status infer_dynamic_iota(mf_inference *in) {
    mf_dims shape;
    MF_TRY(read_output_shape(in, 0, &shape));
    MF_TRY(mf_require_axes(in, "iota_dimension", MF_DIMS(mf_int_of(in->op, "iota_dimension")),
                           shape.count));
    return mf_give_shaped(in, mf_declared(in, 0), shape);
}

static bool generate_dynamic_iota(mf_gen *gen, const mf_op_kind *kind) {
    const mf_type *type = mf_gen_pick(gen, MF_NUMBERS, 1, MF_MAX_RANK)->type;
    mf_op *op = MF_GEN_OP(gen, kind, any_shape_constant(gen, mf_shape_of(type)));
    mf_set_int(op, "iota_dimension", mf_choose(gen->choices, type->rank));
    return mf_gen_emit_as(gen, op, type);
}

static mf_status infer_dynamic_reshape(mf_inference *in) {
    mf_dims shape;
    MF_TRY(read_output_shape(in, 1, &shape));
    MF_TRY(mf_give_shaped(in, mf_in(in, 0), shape));
    MF_REQUIRE(in,
               !mf_is_static(mf_in(in, 0)) || mf_dims_find(shape, MF_DYNAMIC) >= 0 ||
                   mf_dims_product(shape) == mf_dims_product(mf_in_shape(in, 0)),
               "cannot reshape %s to %s: the numbers of elements differ",
               mf_dims_text(mf_in_shape(in, 0)).text, mf_dims_text(shape).text);
    return MF_OK;
}

static bool generate_dynamic_reshape(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, MF_MAX_RANK);
    mf_dims from = mf_shape_of(operand->type);
    mf_dims to = MF_GEN_CHANCE(gen, "hlo.dynamic.flat", 40)
                     ? MF_DIMS(mf_dims_product(from))
                     : mf_dims_select(from, mf_gen_axes(gen, from.count, from.count));
    return mf_gen_emit_as(gen, MF_GEN_OP(gen, kind, operand, any_shape_constant(gen, to)),
                          mf_with_shape(gen->arena, operand->type, to));
}

static mf_status infer_dynamic_broadcast(mf_inference *in) {
    mf_dims from = mf_in_shape(in, 0), to;
    MF_TRY(read_output_shape(in, 1, &to));
    MF_TRY(mf_hlo_check_broadcast(in, to));
    MF_TRY(mf_require_axes(in, "the known expanding and nonexpanding dimensions",
                           mf_dims_join(mf_dims_of(in->op, "known_expanding_dimensions"),
                                        mf_dims_of(in->op, "known_nonexpanding_dimensions")),
                           from.count));
    return mf_give_shaped(in, mf_in(in, 0), to);
}

/* Compilers rely on what the op claims to know. */
static mf_status check_known(mf_frame *frame, const mf_op *op, const char *name, bool expanding) {
    mf_dims from = mf_operand(frame, op, 0)->shape, to = mf_result_shape(frame, op, 0),
            dimensions = mf_dims_of(op, "broadcast_dimensions"), known = mf_dims_of(op, name);
    MF_EACH (i, known) {
        int64_t d = known.at[i];
        if (expanding ? from.at[d] != 1 : from.at[d] != to.at[dimensions.at[d]])
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "broadcasts %s to %s, against its %s",
                              mf_dims_text(from).text, mf_dims_text(to).text, name);
    }
    return MF_OK;
}

static mf_status eval_dynamic_broadcast(mf_frame *frame, const mf_op *op) {
    MF_TRY(check_known(frame, op, "known_expanding_dimensions", true));
    MF_TRY(check_known(frame, op, "known_nonexpanding_dimensions", false));
    return mf_hlo_eval_broadcast(frame, op);
}

static bool generate_dynamic_broadcast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_ANY_ELEMENT, 0, 3);
    mf_dims from = mf_shape_of(operand->type), to = mf_gen_shape(gen, from.count + 1),
            dimensions = mf_gen_axes(gen, to.count, from.count);
    MF_EACH (d, from)
        if (from.at[d] != 1)
            to.at[dimensions.at[d]] = from.at[d];
    mf_op *op = MF_GEN_OP(gen, kind, operand, any_shape_constant(gen, to));
    mf_set_dims(op, "broadcast_dimensions", dimensions);
    return mf_gen_emit_as(gen, op, mf_with_shape(gen->arena, operand->type, to));
}

/* The last three operands, which have one type and an entry for each dimension of operand 0. */
static mf_status read_three_lists(mf_inference *in, mf_dims lists[3], bool *known) {
    int first = in->operands.count - 3;
    *known = true;
    for (int i = 0; i < 3; i++) {
        MF_REQUIRE(in, mf_types_equal(mf_in(in, first), mf_in(in, first + i)),
                   "requires its last three operands to have the same type");
        if (mf_in(in, first)->rank == 1 && !mf_is_static(mf_in(in, first)))
            lists[i] = mf_dims_filled(mf_in(in, 0)->rank, MF_DYNAMIC);
        else
            MF_TRY(mf_shape_operand(in, first + i, &lists[i]));
        MF_TRY(mf_hlo_require_rank(in, "each of the last three operands", lists[i],
                                   mf_in(in, 0)->rank));
        *known &= in->values[first + i] != NULL;
    }
    return MF_OK;
}

static mf_status give_unknown_sizes(mf_inference *in) {
    return mf_give_shaped(in, mf_in(in, 0), mf_dims_filled(mf_in(in, 0)->rank, MF_DYNAMIC));
}

static mf_status infer_dynamic_pad(mf_inference *in) {
    mf_dims lists[3];
    bool known;
    MF_TRY(read_three_lists(in, lists, &known));
    MF_REQUIRE(in, mf_in(in, 1)->rank == 0, "the padding value must have rank 0");
    MF_TRY(mf_require_same_element(in, 0, 1));
    return known ? mf_hlo_give_padded(in, lists[0], lists[1], lists[2]) : give_unknown_sizes(in);
}

static mf_status eval_dynamic_pad(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_pad(mf_operand(frame, op, 0), mf_operand(frame, op, 1),
                           mf_tensor_dims(mf_operand(frame, op, 2)),
                           mf_tensor_dims(mf_operand(frame, op, 4)),
                           mf_result_shape(frame, op, 0)));
}

static bool emit_with_lists(mf_gen *gen, mf_op *op, const mf_dims lists[3]) {
    mf_element element = MF_GEN_CHANCE(gen, "hlo.dynamic.i32_lists", 50) ? MF_I32 : MF_I64;
    for (int i = 0; i < 3; i++)
        mf_add_operand(op, mf_gen_ints(gen, element, lists[i]));
    return mf_gen_emit(gen, op);
}

static bool generate_dynamic_pad(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, 2);
    mf_dims lists[3] = {0};
    for (int d = 0; d < operand->type->rank; d++) {
        mf_dims_push(&lists[0], mf_gen_between(gen, -1, 2));
        mf_dims_push(&lists[1], mf_gen_between(gen, -1, 2));
        mf_dims_push(&lists[2], MF_GEN_CHANCE(gen, "hlo.dynamic.interior", 30));
    }
    mf_value *filler = mf_gen_typed(gen, mf_hlo_scalar_type(gen, operand->type->element));
    return emit_with_lists(gen, MF_GEN_OP(gen, kind, operand, filler), lists);
}

static mf_status infer_real_dynamic_slice(mf_inference *in) {
    mf_dims lists[3];
    bool known;
    MF_TRY(read_three_lists(in, lists, &known));
    return known ? mf_hlo_give_slice(in, lists[0], lists[1], lists[2]) : give_unknown_sizes(in);
}

static mf_status eval_real_dynamic_slice(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_slice(mf_operand(frame, op, 0), mf_tensor_dims(mf_operand(frame, op, 1)),
                             mf_tensor_dims(mf_operand(frame, op, 3)),
                             mf_result_shape(frame, op, 0)));
}

static bool generate_real_dynamic_slice(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, 3);
    mf_dims shape = mf_shape_of(operand->type), sizes = mf_hlo_choose_window(gen, shape);
    mf_dims lists[3] = {0};
    MF_EACH (d, shape) {
        mf_dims_push(&lists[0], mf_gen_between(gen, 0, shape.at[d] - sizes.at[d]));
        mf_dims_push(&lists[1], lists[0].at[d] + sizes.at[d]);
        mf_dims_push(&lists[2], MF_GEN_CHANCE(gen, "hlo.dynamic.strided", 30) ? 2 : 1);
    }
    return emit_with_lists(gen, MF_GEN_OP(gen, kind, operand), lists);
}

const mf_op_def mf_hlo_dynamic_ops[] = {
    {"get_dimension_size", .operands = 1, .results = 1, .attrs = MF_ATTRS({"dimension", MF_AS_INT}),
     .syntax = "% , dim = $dimension attrs :function", .infer = infer_get_dimension_size,
     .eval = eval_get_dimension_size, .generate = generate_get_dimension_size, .weight = 1},
    {"set_dimension_size", .operands = 2, .results = 1, .shape_operands = 1 << 1,
     .attrs = MF_ATTRS({"dimension", MF_AS_INT}),
     .syntax = "% , % , dim = $dimension attrs :function", .infer = infer_set_dimension_size,
     MF_COMPOSITE(compute_set_dimension_size)},
    {"dynamic_iota", .operands = 1, .results = 1, .shape_operands = 1 << 0,
     .attrs = MF_ATTRS({"iota_dimension", MF_AS_INT}),
     .syntax = "% , dim = $iota_dimension attrs :function", .infer = infer_dynamic_iota,
     .eval = mf_hlo_eval_iota, .generate = generate_dynamic_iota, .weight = 1},
    {"dynamic_reshape", .operands = 2, .results = 1, .shape_operands = 1 << 1,
     .syntax = "% , % attrs :function", .infer = infer_dynamic_reshape, .eval = mf_eval_reshape,
     .generate = generate_dynamic_reshape, .weight = 1},
    {"dynamic_broadcast_in_dim", .operands = 2, .results = 1, .shape_operands = 1 << 1,
     .attrs = MF_ATTRS({"broadcast_dimensions", MF_AS_DIMS},
                       {"known_expanding_dimensions", MF_AS_DIMS, MF_OPTIONAL},
                       {"known_nonexpanding_dimensions", MF_AS_DIMS, MF_OPTIONAL}),
     .syntax = "% , % , dims = $broadcast_dimensions attrs :function",
     .infer = infer_dynamic_broadcast, .eval = eval_dynamic_broadcast,
     .generate = generate_dynamic_broadcast, .weight = 1},
    {"dynamic_pad", .operands = 5, .results = 1, .shape_operands = 7 << 2,
     .syntax = "%* attrs :function", .infer = infer_dynamic_pad, .eval = eval_dynamic_pad,
     .generate = generate_dynamic_pad, .weight = 1},
    {"real_dynamic_slice", .operands = 4, .results = 1, .shape_operands = 7 << 1,
     .syntax = "%* attrs :function", .infer = infer_real_dynamic_slice,
     .eval = eval_real_dynamic_slice, .generate = generate_real_dynamic_slice, .weight = 1},
    {0},
};
