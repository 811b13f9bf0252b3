/* map. */
#include "dialect/stablehlo/reduction/combiner.h"

static mf_status infer_map(mf_inference *in) {
    const mf_block *body = mf_body(in->op, 0);
    mf_dims shape, dimensions = mf_dims_of(in->op, "dimensions");
    MF_TRY(mf_common_shape(in, 0, in->operands.count, &shape));
    MF_REQUIRE(in, mf_dims_equal(dimensions, mf_dims_range(shape.count)),
               "dimensions must be all %d of the operands', in order, but are %s", shape.count,
               mf_dims_text(dimensions).text);
    mf_types arguments = {0}, yields = mf_yield_types(in, body);
    MF_EACH (i, in->operands)
        mf_push_in(in->arena, &arguments, mf_with_shape(in->arena, mf_in(in, i), MF_SCALAR_SHAPE));
    MF_TRY(mf_require_arguments(in, body, arguments, "the computation"));
    MF_REQUIRE(in, yields.count == 1 && mf_is_tensor(yields.items[0]) && yields.items[0]->rank == 0,
               "the computation must return one tensor of rank 0");
    return mf_give_shaped(in, yields.items[0], shape);
}

static mf_status compute_map(mf_step *s) {
    mf_tensors scalars = {0};
    mf_take_operands(s->frame, s->op, 0, s->op->operands.count, &s->temporaries);
    mf_tensor *result = mf_tensor_new(mf_result_type(s->op, 0)->element, mf_out_shape(s, 0));
    mf_status status = mf_out_new(s, result);
    for (int64_t i = 0; i < result->count && status == MF_OK; i++) {
        mf_hlo_elements_at(&s->temporaries, i, &scalars);
        status = mf_run_region(s->frame, s->op->regions.items[0], &scalars);
        if (status == MF_OK)
            mf_copy_element(result, i, scalars.items[0], 0);
    }
    mf_tensors_free(&scalars);
    return status;
}

/* A short chain of elementwise ops, each on the last result and an argument or a constant. */
static bool generate_map(mf_gen *gen, const mf_op_kind *kind) {
    static const char *const names[] = {"add", "subtract", "multiply", "maximum", "minimum"};
    enum { MOST_ELEMENTS = 600 };
    mf_value *operands[2] = {mf_gen_pick(gen, MF_INTS | MF_FLOATS, 0, MF_MAX_RANK)};
    const mf_type *type = operands[0]->type;
    int count = MF_GEN_CHANCE(gen, "hlo.map.binary", 65) ? 2 : 1;
    if (mf_dims_product(mf_shape_of(type)) > MOST_ELEMENTS)
        return false;
    if (count > 1)
        operands[1] = mf_gen_typed(gen, type);
    mf_value *some = mf_gen_number(gen, type->element, 3);
    mf_op *op = mf_gen_op_of(gen, kind, operands, count);
    mf_set_dims(op, "dimensions", mf_dims_range(type->rank));
    mf_scope outer = mf_gen_enter(gen, op, (mf_value *[]){some, some}, count);
    mf_value **x = gen->scope.block->arguments.items;
    mf_value *result = x[mf_choose(gen->choices, count)];
    for (int64_t steps = mf_gen_between(gen, 0, 3); steps > 0; steps--) {
        mf_value *other = mf_gen_typed(gen, some->type);
        result = MF_GEN(gen, MF_CHOOSE_FROM(gen->choices, names), other, result);
    }
    if (MF_GEN_CHANCE(gen, "hlo.map.compares", 15))
        result = mf_hlo_compare(gen, MF_HLO_GT, result, x[0]);
    return mf_hlo_leave(gen, outer, &result, 1) && mf_gen_emit(gen, op);
}

const mf_op_def mf_hlo_map_ops[] = {
    {"map", .operands = 1, .results = 1, .regions = 1, .traits = MF_VARIADIC | MF_CLOSED_REGIONS,
     .attrs = MF_ATTRS({"dimensions", MF_AS_DIMS}), .infer = infer_map, MF_COMPOSITE(compute_map),
     .generate = generate_map, .weight = 3},
    {0},
};
