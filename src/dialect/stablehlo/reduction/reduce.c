/* reduce and reduce_window. */
#include "dialect/stablehlo/reduction/reduce.h"

#include "dialect/stablehlo/movement/slice.h"
#include "dialect/stablehlo/reduction/sliding.h"

/* Checks N inputs of one shape and their N inits. */
static mf_status check_inputs(mf_inference *in, mf_dims *shape) {
    int count = in->operands.count / 2;
    MF_REQUIRE(in, in->operands.count % 2 == 0, "needs one init value for each input");
    for (int i = 0; i < count; i++)
        MF_REQUIRE(in,
                   mf_type_class(mf_in(in, i)) == mf_type_class(mf_in(in, count + i)) ||
                       !((mf_type_class(mf_in(in, i)) | mf_type_class(mf_in(in, count + i))) &
                         ~(mf_classes)MF_INTS),
                   "init value %d is %s, which does not suit its input", i,
                   mf_type_text(mf_in(in, count + i)).text);
    return mf_common_shape(in, 0, count, shape);
}

static mf_status give_reduced(mf_inference *in, mf_dims shape) {
    const mf_block *body = mf_body(in->op, 0);
    int count = in->operands.count / 2;
    MF_TRY(mf_hlo_give_combined(in, body, 0, count, shape));
    for (int i = 0; i < count; i++) {
        const mf_type *init = mf_in(in, count + i), *scalar = body->arguments.items[i]->type;
        MF_REQUIRE(in,
                   mf_shapes_compatible(mf_shape_of(init), mf_shape_of(scalar)) &&
                       init->element.bits <= scalar->element.bits,
                   "init value %d is %s, but the body takes %s", i, mf_type_text(init).text,
                   mf_type_text(scalar).text);
    }
    return MF_OK;
}

static mf_status infer_reduce(mf_inference *in) {
    mf_dims shape, dimensions = mf_dims_of(in->op, "dimensions");
    MF_TRY(check_inputs(in, &shape));
    MF_TRY(mf_require_axes(in, "dimensions", dimensions, shape.count));
    return give_reduced(in, mf_dims_select(shape, mf_dims_others(shape.count, dimensions)));
}

typedef struct {
    int64_t *bases;
    mf_group group;
} reduce_plan;

static mf_group locate_slice(void *opaque, int64_t result) {
    reduce_plan *plan = opaque;
    plan->group.base = plan->bases[result];
    return plan->group;
}

static mf_status eval_reduce(mf_frame *frame, const mf_op *op) {
    const mf_tensor *input = mf_operand(frame, op, 0);
    MF_TRY(mf_spend(frame, op, input->count));
    mf_dims reduced = mf_dims_sort(mf_dims_of(op, "dimensions")),
            kept = mf_dims_others(input->shape.count, reduced), strides = mf_strides(input->shape);
    mf_dims sizes = input->count ? mf_dims_select(input->shape, reduced) : MF_DIMS(0);
    int64_t *offsets = mf_offsets(sizes, mf_dims_select(strides, reduced));
    reduce_plan plan = {
        mf_offsets(mf_dims_select(input->shape, kept), mf_dims_select(strides, kept)),
        {0, offsets, mf_dims_product(sizes)}};
    mf_status status = mf_hlo_reduce_groups(frame, op, locate_slice, &plan);
    free(plan.bases);
    free(offsets);
    return status;
}

/* An op with one or two inputs, their inits and a lawful body. */
static mf_op *begin_reduction(mf_gen *gen, const mf_op_kind *kind) {
    enum { MOST = 2 };
    mf_value *operands[2 * MOST] = {mf_gen_pick(gen, MF_ANY_ELEMENT, 1, MF_MAX_RANK)};
    const mf_op_kind *combiners[MOST];
    mf_element elements[MOST];
    int count = MF_GEN_CHANCE(gen, "hlo.reduce.variadic", 10) ? MOST : 1;
    for (int i = 0; i < count; i++) {
        elements[i] = i ? mf_hlo_companion_element(gen, elements[0]) : operands[0]->type->element;
        operands[i] =
            i ? mf_gen_typed(gen, mf_with_element(gen->arena, operands[0]->type, elements[i]))
              : operands[0];
        combiners[i] = mf_hlo_choose_combiner(gen, elements[i]);
        operands[count + i] = mf_hlo_choose_init(gen, combiners[i], elements[i]);
    }
    mf_op *op = mf_gen_op_of(gen, kind, operands, 2 * count);
    mf_hlo_add_combiner(op, combiners, elements, count);
    return op;
}

/* Arg-min or arg-max, with the lowest index among equals. */
static bool generate_search(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *input = mf_gen_pick(gen, MF_INTS | MF_FLOATS, 1, MF_MAX_RANK);
    mf_element element = input->type->element;
    int64_t axis = mf_choose(gen->choices, input->type->rank);
    bool greatest = MF_GEN_CHANCE(gen, "hlo.reduce.argmax", 50);
    mf_value *indices = mf_hlo_iota(gen, mf_with_element(gen->arena, input->type, MF_I32), axis);
    mf_value *worst =
        mf_gen_splat(gen, mf_hlo_scalar_type(gen, element),
                     (greatest ? &mf_kernel_maximum : &mf_kernel_minimum)->identity(element));
    mf_value *first = mf_gen_number(gen, MF_I32, 0), *some = mf_gen_number(gen, element, 1);
    mf_op *op = MF_GEN_OP(gen, kind, input, indices, worst, first);
    if (!op)
        return false;
    mf_set_dims(op, "dimensions", MF_DIMS(axis));
    mf_scope outer = mf_gen_enter(gen, op, (mf_value *[]){some, first, some, first}, 4);
    mf_value **x = gen->scope.block->arguments.items;
    mf_value *better = mf_hlo_compare(gen, greatest ? MF_HLO_GT : MF_HLO_LT, x[0], x[2]);
    mf_value *equal = mf_hlo_compare(gen, MF_HLO_EQ, x[0], x[2]),
             *earlier = mf_hlo_compare(gen, MF_HLO_LT, x[1], x[3]);
    mf_value *wins = MF_GEN(gen, "or", better, MF_GEN(gen, "and", equal, earlier));
    mf_value *value = MF_GEN(gen, "select", better, x[0], x[2]),
             *index = MF_GEN(gen, "select", wins, x[1], x[3]);
    return mf_hlo_leave(gen, outer, (mf_value *[]){value, index}, 2) && mf_gen_emit(gen, op);
}

static bool generate_reduce(mf_gen *gen, const mf_op_kind *kind) {
    if (MF_GEN_CHANCE(gen, "hlo.reduce.search", 7))
        return generate_search(gen, kind);
    mf_op *op = begin_reduction(gen, kind);
    int rank = mf_operand_type(op, 0)->rank, count = MF_GEN_CHANCE(gen, "hlo.reduce.one_axis", 60)
                                                         ? 1
                                                         : (int)mf_gen_between(gen, 0, rank);
    mf_set_dims(op, "dimensions", mf_gen_axes(gen, rank, count));
    return mf_gen_emit(gen, op);
}

const mf_hlo_sliding_names mf_hlo_pool_window = {"window_strides", "base_dilations",
                                                 "window_dilations"};

static mf_status infer_reduce_window(mf_inference *in) {
    mf_dims shape, sizes = mf_dims_of(in->op, "window_dimensions");
    mf_sliding sliding;
    MF_TRY(check_inputs(in, &shape));
    MF_TRY(mf_hlo_require_rank(in, "window_dimensions", sizes, shape.count));
    MF_EACH (d, sizes)
        MF_REQUIRE(in, sizes.at[d] > 0, "window_dimensions must be positive");
    MF_TRY(mf_hlo_read_sliding(in->op, &mf_hlo_pool_window, sizes, &sliding, in->error));
    return give_reduced(in, mf_window_counts(&sliding, shape));
}

typedef struct {
    mf_sliding sliding;
    mf_dims input, strides, counts;
    int64_t *offsets;
} window_plan;

static mf_group locate_window(void *opaque, int64_t result) {
    window_plan *plan = opaque;
    mf_dims position = mf_index_at(plan->counts, result);
    mf_window_offsets(&plan->sliding, &plan->input, &plan->strides, &position, plan->offsets);
    return (mf_group){0, plan->offsets, mf_dims_product(plan->sliding.sizes)};
}

static mf_status eval_reduce_window(mf_frame *frame, const mf_op *op) {
    mf_dims input = mf_operand(frame, op, 0)->shape, sizes = mf_dims_of(op, "window_dimensions");
    window_plan plan = {
        .input = input, .strides = mf_strides(input), .counts = mf_result_shape(frame, op, 0)};
    MF_TRY(mf_hlo_read_sliding(op, &mf_hlo_pool_window, sizes, &plan.sliding, frame->error));
    MF_TRY(mf_afford(frame, op, MF_I64, sizes));
    MF_TRY(mf_spend(frame, op,
                    mf_size_multiply(mf_dims_product(plan.counts), mf_dims_product(sizes))));
    plan.offsets = mf_alloc((size_t)mf_dims_product(sizes), sizeof *plan.offsets);
    mf_status status = mf_hlo_reduce_groups(frame, op, locate_window, &plan);
    free(plan.offsets);
    return status;
}

static bool generate_reduce_window(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = begin_reduction(gen, kind);
    mf_sliding sliding =
        mf_hlo_choose_sliding(gen, &mf_hlo_pool_window, mf_shape_of(mf_operand_type(op, 0)));
    mf_set_dims(op, "window_dimensions", sliding.sizes);
    mf_hlo_set_sliding(op, &mf_hlo_pool_window, &sliding);
    return mf_gen_emit(gen, op);
}

const mf_op_def mf_hlo_reduce_ops[] = {
    {"reduce", .operands = 2, .results = MF_MANY, .regions = 1,
     .traits = MF_VARIADIC | MF_CLOSED_REGIONS, .attrs = MF_ATTRS({"dimensions", MF_AS_DIMS}),
     .syntax = "@dimensions", .parse = mf_hlo_parse_reduce, .print = mf_hlo_print_reduce,
     .fits_syntax = mf_hlo_reduce_fits_syntax, .infer = infer_reduce, .eval = eval_reduce,
     .generate = generate_reduce, .weight = 18},
    {"reduce_window", .operands = 2, .results = MF_MANY, .regions = 1,
     .traits = MF_VARIADIC | MF_CLOSED_REGIONS,
     .attrs = MF_ATTRS(
         {"window_dimensions", MF_AS_DIMS}, {"window_strides", MF_AS_DIMS, MF_OPTIONAL},
         {"base_dilations", MF_AS_DIMS, MF_OPTIONAL}, {"window_dilations", MF_AS_DIMS, MF_OPTIONAL},
         {"padding", MF_AS_LITERAL, MF_OPTIONAL}),
     .infer = infer_reduce_window, .eval = eval_reduce_window, .generate = generate_reduce_window,
     .weight = 12},
    {0},
};
