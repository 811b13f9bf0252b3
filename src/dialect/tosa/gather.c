/* gather and scatter: values are [N, K, C], and indices [N, W] choose along K. */
#include "dialect/tosa/generate.h"

static mf_status infer_chosen(mf_inference *in, mf_dims *chosen) {
    MF_TRY(mf_tosa_require_rank(in, 0, 3));
    MF_TRY(mf_tosa_require_rank(in, 1, 2));
    MF_TRY(mf_require_class(in, mf_in(in, 1), MF_INTS, "the indices"));
    mf_dims values = mf_in_shape(in, 0), indices = mf_in_shape(in, 1);
    MF_REQUIRE(in, mf_sizes_compatible(values.at[0], indices.at[0]),
               "needs indices for each batch");
    *chosen = MF_DIMS(MF_MAX(values.at[0], indices.at[0]), indices.at[1], values.at[2]);
    return MF_OK;
}

static mf_status infer_gather(mf_inference *in) {
    mf_dims chosen;
    MF_TRY(infer_chosen(in, &chosen));
    return mf_give_shaped(in, mf_in(in, 0), chosen);
}

static mf_status infer_scatter(mf_inference *in) {
    mf_dims chosen;
    MF_TRY(infer_chosen(in, &chosen));
    MF_TRY(mf_require_same_element(in, 0, 2));
    MF_REQUIRE(in, mf_shapes_compatible(chosen, mf_in_shape(in, 2)), "needs updates of shape %s",
               mf_dims_text(chosen).text);
    return mf_give(in, mf_in(in, 0));
}

static mf_status locate(mf_step *s, mf_tensor **places) {
    mf_term indices = mf_arg(s, 1);
    mf_dims values = mf_arg(s, 0)->shape,
            shape = mf_dims_join(indices->shape, MF_DIMS(values.at[2]));
    mf_scalar first;
    MF_TRY(mf_decide(s->frame, s->op, indices, "an index", &first));
    MF_TRY(mf_tosa_require_within(s, indices, 0, values.at[1] - 1, "an index out of range"));
    MF_TRY(mf_new_places(s, shape, places));
    int64_t *next = places_of(*places);
    MF_EACH_INDEX (at, shape) {
        int64_t row = mf_get_index(indices, at.at[0] * shape.at[1] + at.at[1]);
        *next++ = (at.at[0] * values.at[1] + row) * values.at[2] + at.at[2];
    }
    return MF_OK;
}

static mf_status compute_gather(mf_step *s) {
    mf_tensor *places;
    MF_TRY(locate(s, &places));
    return mf_out(s, mf_taken(s, mf_arg(s, 0), places));
}

static mf_status compute_scatter(mf_step *s) {
    mf_tensor *places;
    MF_TRY(locate(s, &places));
    bool *written = mf_arena_alloc(&s->arena, (size_t)mf_arg(s, 0)->count);
    for (int64_t i = 0; i < places->count; i++) {
        MF_CHECK(s, !written[places_of(places)[i]], "has an index twice");
        written[places_of(places)[i]] = true;
    }
    return mf_out(s, mf_overwritten(s, mf_arg(s, 0), places, mf_arg(s, 2), true));
}

static bool generate_gather(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 3, 3);
    mf_dims shape = mf_tosa_shape_of(x);
    return mf_dims_product(shape) &&
           mf_gen_emit(gen, MF_GEN_OP(gen, kind, x,
                                      mf_tosa_fresh(gen, MF_I32,
                                                    MF_DIMS(shape.at[0], mf_gen_between(gen, 1, 4)),
                                                    MF_WHOLE(0, shape.at[1] - 1))));
}

/* Indices must differ, which only a constant or a single one can promise. */
static bool generate_scatter(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 3, 3);
    mf_dims shape = mf_tosa_shape_of(x);
    if (!mf_dims_product(shape))
        return false;
    int64_t rows = shape.at[1], count = mf_gen_between(gen, 1, MF_MIN(rows, 4));
    mf_op *op = MF_GEN_OP(gen, kind, x);
    if (count == 1) {
        mf_add_operand(op,
                       mf_tosa_fresh(gen, MF_I32, MF_DIMS(shape.at[0], 1), MF_WHOLE(0, rows - 1)));
    } else {
        int64_t *indices =
            mf_arena_alloc(gen->arena, (size_t)(shape.at[0] * count + rows) * sizeof *indices);
        for (int64_t n = 0; n < shape.at[0]; n++)
            mf_choose_order(gen->choices, indices + n * count, (int)rows);
        mf_tosa_add_constant(gen, op, MF_I32, MF_DIMS(shape.at[0], count), indices);
    }
    shape.at[1] = count;
    mf_add_operand(op, mf_tosa_typed(gen, x->type->element, shape));
    return mf_gen_emit(gen, op);
}

const mf_op_def mf_tosa_gather_ops[] = {
    {MF_TOSA_OP("gather", 2, MF_TOSA_ANY, infer_gather, compute_gather),
     .traits = MF_MAY_BE_UNDEFINED, MF_TOSA_MADE_BY(generate_gather, 4, MF_TOSA_NUMBER_TYPES)},
    {MF_TOSA_OP("scatter", 3, MF_TOSA_ANY, infer_scatter, compute_scatter),
     .traits = MF_MAY_BE_UNDEFINED, MF_TOSA_MADE_BY(generate_scatter, 3, MF_TOSA_NUMBER_TYPES)},
    {0},
};
