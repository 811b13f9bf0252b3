/* Padding, reversing, rolling and masking: ops that move elements within their dimensions. */
#include "dialect/tf/generate.h"

enum { REFLECT, SYMMETRIC };
static const mf_attr_def mirror_mode = {"mode", MF_SPELL_STRING, MF_WORDS("REFLECT", "SYMMETRIC")};

mf_status mf_tf_read_pairs(mf_inference *in, int operand, int count, mf_dims *ends) {
    const mf_tensor *pairs = *mf_value_slot(in, operand);
    MF_TRY(mf_require_class(in, mf_in(in, operand), MF_INTS, "its padding"));
    MF_REQUIRE(in, mf_shapes_compatible(mf_in_shape(in, operand), MF_DIMS(count, 2)),
               "needs operand %d to have the shape [%d, 2]", operand, count);
    for (int side = 0; side < 2; side++) {
        ends[side] = mf_dims_filled(count, MF_DYNAMIC);
        for (int d = 0; pairs && d < count; d++) {
            ends[side].at[d] = mf_get_index(pairs, 2 * d + side);
            MF_REQUIRE(in, ends[side].at[d] >= 0, "needs operand %d not to be negative", operand);
        }
    }
    return MF_OK;
}

static bool mirrors(const mf_op *op) {
    return mf_find_spec(op->def, mf_span_of("mode")) != NULL;
}

static mf_status infer_pad(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), ends[2];
    MF_TRY(mf_tf_read_pairs(in, 1, shape.count, ends));
    MF_REQUIRE(
        in, in->operands.count == 2 || mf_sizes_compatible(mf_element_count(mf_in_shape(in, 2)), 1),
        "needs one value to pad with");
    MF_EACH (d, shape) {
        int64_t wider = MF_MAX(ends[0].at[d], ends[1].at[d]);
        MF_REQUIRE(in,
                   !mirrors(in->op) || shape.at[d] == MF_DYNAMIC || wider == MF_DYNAMIC ||
                       wider < shape.at[d] + mf_int_of(in->op, "mode"),
                   "cannot mirror more than there is");
        shape.at[d] = mf_dynamic_add(shape.at[d], mf_dynamic_add(ends[0].at[d], ends[1].at[d]));
    }
    return mf_give_port(in, shape);
}

static int64_t mirrored_index(const mf_step *s, int axis, int64_t index) {
    int64_t last = mf_arg(s, 0)->shape.at[axis] - 1, edge = mf_int_of(s->op, "mode");
    index -= mf_get_index(mf_arg(s, 1), 2 * axis);
    return index < 0 ? -index - edge : index > last ? 2 * last + edge - index : index;
}

static mf_status compute_pad(mf_step *s) {
    if (mirrors(s->op))
        return mf_give_mapped(s, mirrored_index);
    mf_term x = mf_arg(s, 0);
    mf_term filler = s->op->operands.count > 2 ? reshaped(s, mf_arg(s, 2), MF_SCALAR_SHAPE)
                                               : zeros(s, x->element, MF_SCALAR_SHAPE);
    mf_dims low = x->shape;
    MF_EACH (d, low)
        low.at[d] = mf_get_index(mf_arg(s, 1), 2 * d);
    return mf_out_new(s, mf_pad(x, filler, low, mf_dims_filled(low.count, 0), mf_out_shape(s, 0)));
}

mf_value *mf_tf_pairs(mf_gen *gen, mf_element element, mf_dims flat) {
    mf_tensor *vector = mf_release_with(gen->arena, mf_tensor_of_dims(element, flat));
    mf_tensor *pairs = mf_release_with(gen->arena, mf_reshape(vector, MF_DIMS(flat.count / 2, 2)));
    return mf_gen_constant(gen, mf_tensor_type(gen->arena, element, pairs->shape), pairs);
}

static bool generate_pad(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, 5);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    int mode = mf_choose(gen->choices, 2);
    mf_dims flat = mf_dims_filled(2 * x->type->rank, 0);
    MF_EACH (i, flat) {
        int64_t most = mirrors(op) ? MF_CLAMP(x->type->sizes[i / 2] - 1 + mode, 0, 2) : 2;
        flat.at[i] = MF_GEN_CHANCE(gen, "tf.padded", 45) ? mf_gen_between(gen, 0, most) : 0;
    }
    mf_add_operand(op, mf_tf_pairs(gen, mf_tf_index_element(gen), flat));
    if (mirrors(op))
        mf_set_int(op, "mode", mode);
    if (kind->def->operands == 3)
        mf_add_operand(op, mf_tf_shaped(gen, x, MF_SCALAR_SHAPE));
    return mf_tf_emit(gen, op);
}

/* The axes are its last operand. */
static mf_status infer_along_axes(mf_inference *in) {
    mf_dims axes, shifts;
    MF_TRY(mf_read_ints(in, in->operands.count - 1, 1, &axes));
    MF_TRY(mf_read_ints(in, 1, 1, &shifts));
    MF_REQUIRE(in, axes.count == shifts.count || axes.count < 0 || shifts.count < 0,
               "needs one shift for each axis");
    for (int d = 0; mf_are_known(axes) && d < axes.count; d++)
        MF_TRY(mf_check_axis(in, &axes.at[d], mf_in(in, 0)->rank));
    if (in->operands.count == 2 && mf_are_known(axes))
        MF_TRY(mf_require_axes(in, "its axes", axes, mf_in(in, 0)->rank));
    return mf_tf_infer_like_first(in);
}

static mf_status compute_reverse(mf_step *s) {
    mf_dims axes = mf_tensor_dims(mf_arg(s, 1));
    MF_EACH (d, axes)
        axes.at[d] = mf_wrap_axis(axes.at[d], mf_arg(s, 0)->shape.count);
    return mf_out_new(s, mf_reverse(mf_arg(s, 0), axes));
}

static int64_t rolled_index(const mf_step *s, int axis, int64_t index) {
    mf_term x = mf_arg(s, 0), axes = mf_arg(s, 2);
    int64_t size = x->shape.at[axis];
    for (int64_t i = 0; i < axes->count; i++)
        if (mf_wrap_axis(mf_get_index(axes, i), x->shape.count) == axis)
            index = (index + size - mf_get(mf_arg(s, 1), i).i % size) % size;
    return index;
}

static mf_status compute_roll(mf_step *s) {
    return mf_give_mapped(s, rolled_index);
}

static bool generate_along_axes(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, MF_MAX_RANK);
    int rank = x->type->rank;
    mf_dims axes = mf_gen_axes(
        gen, rank, MF_GEN_CHANCE(gen, "tf.one_axis", 60) ? 1 : (int)mf_gen_between(gen, 1, rank));
    mf_dims shifts = axes;
    MF_EACH (d, axes) {
        axes.at[d] = mf_tf_spell_axis(gen, axes.at[d], rank);
        shifts.at[d] = mf_gen_between(gen, -7, 7);
    }
    mf_op *op = MF_GEN_OP(gen, kind, x);
    if (kind->def->operands == 3)
        mf_add_operand(op, mf_gen_ints(gen, mf_tf_index_element(gen), shifts));
    mf_add_operand(op, mf_gen_ints(gen, mf_tf_index_element(gen), axes));
    return mf_tf_emit(gen, op);
}

static mf_status infer_band(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 2, MF_MAX_RANK);
    MF_TRY(mf_read_int(in, 1, &(int64_t){0}));
    MF_TRY(mf_read_int(in, 2, &(int64_t){0}));
    return mf_tf_infer_like_first(in);
}

static mf_status compute_band(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    int64_t rows = x->shape.at[x->shape.count - 2], columns = x->shape.at[x->shape.count - 1],
            below = mf_get_index(mf_arg(s, 1), 0), above = mf_get_index(mf_arg(s, 2), 0);
    MF_CHECK(s, below <= rows && above <= columns, "keeps more diagonals than there are");
    mf_tensor *places;
    MF_TRY(mf_new_places(s, x->shape, &places));
    for (int64_t i = 0; i < x->count; i++) {
        int64_t diagonal = i % columns - i / columns % rows;
        bool kept = (below < 0 || -diagonal <= below) && (above < 0 || diagonal <= above);
        places_of(places)[i] = kept ? i : MF_PADDING;
    }
    return mf_out(s, mf_taken(s, x, places));
}

static bool generate_band(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = MF_GEN_OP(gen, kind, mf_tf_pick(gen, kind, 2, MF_MAX_RANK));
    mf_element element = mf_tf_index_element(gen);
    for (int i = 0; i < 2; i++)
        mf_add_operand(op, mf_gen_number(gen, element, (double)mf_gen_between(gen, -1, 1)));
    return mf_tf_emit(gen, op);
}

const mf_op_def mf_tf_pad_ops[] = {
    {MF_TF_OP("Pad", 2, 1, "T Tpaddings > output:T", infer_pad, compute_pad),
     .traits = MF_ON_STRINGS, .shape_operands = 2, MF_TF_MADE_BY(generate_pad, 6)},
    {MF_TF_OP("PadV2", 3, 1, "T Tpaddings T > output:T", infer_pad, compute_pad),
     .traits = MF_ON_STRINGS, .shape_operands = 2, MF_TF_MADE_BY(generate_pad, 3)},
    {MF_TF_OP("MirrorPad", 2, 1, "T Tpaddings > output:T", infer_pad, compute_pad),
     .shape_operands = 2, .attrs = MF_ATTRS({"mode", MF_AS_DEFINED, MF_REQUIRED, &mirror_mode}),
     MF_TF_MADE_BY(generate_pad, 3)},
    {MF_TF_OP("ReverseV2", 2, 1, "T Tidx > output:T", infer_along_axes, compute_reverse),
     .traits = MF_ON_STRINGS, .shape_operands = 2, MF_TF_MADE_BY(generate_along_axes, 4)},
    {MF_TF_OP("Roll", 3, 1, "T Tshift Taxis > output:T", infer_along_axes, compute_roll),
     .shape_operands = 6, MF_TF_MADE_BY(generate_along_axes, 2)},
    {MF_TF_OP("MatrixBandPart", 3, 1, "T Tindex Tindex > band:T", infer_band, compute_band),
     .shape_operands = 6, MF_TF_MADE_BY(generate_band, 2)},
    {0},
};
