/* Joining tensors, cutting them and repeating them. */
#include "dialect/onnx/generate.h"

static mf_status infer_concat(mf_inference *in) {
    int axis;
    MF_TRY(mf_onnx_read_axis(in, &axis));
    for (int i = 1; i < in->operands.count; i++)
        MF_REQUIRE_RANK(in, i, mf_in(in, 0)->rank, mf_in(in, 0)->rank);
    return mf_give_concatenated(in, in->operands.count, axis);
}

static mf_status compute_concat(mf_step *s) {
    int axis = mf_onnx_axis(s);
    MF_EACH (i, s->op->operands)
        mf_keep(s, mf_retain(mf_arg(s, i)));
    return mf_out_new(s, mf_concatenate(&s->temporaries, axis));
}

static bool generate_concat(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    mf_dims shape = mf_onnx_shape(x);
    int axis = mf_choose(gen->choices, shape.count),
        count = (int)mf_gen_between(gen, 1, 3) + !gen->attempt;
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    for (int i = 0, place = mf_choose(gen->choices, count); i < count; i++) {
        shape.at[axis] = mf_choose(gen->choices, 2) ? x->type->sizes[axis]
                                                    : mf_gen_between(gen, !gen->config.empties, 3);
        mf_add_operand(op, i == place ? x : mf_onnx_shaped(gen, x, shape));
    }
    return mf_onnx_emit(gen,
                        mf_onnx_with_int(op, "axis", mf_onnx_spell_axis(gen, axis, shape.count)));
}

/* The size of one piece. Even ones are rounded up, and the last has what is left. */
static int64_t piece_size(const mf_inference *in, int64_t whole, int piece) {
    const mf_attr *listed = mf_attr_of(in->op, "split");
    int count = in->op->results.count;
    if (mf_onnx_has(in->op, 1))
        return in->values[1] ? mf_get_index(in->values[1], piece) : MF_DYNAMIC;
    if (listed)
        return mf_saturate((int64_t)listed->entries[piece]);
    int64_t even = (whole + count - 1) / count;
    return whole == MF_DYNAMIC ? whole : piece < count - 1 ? even : whole - even * (count - 1);
}

static mf_status infer_split(mf_inference *in) {
    const mf_attr *listed = mf_attr_of(in->op, "split");
    mf_dims shape = mf_in_shape(in, 0);
    int axis, count = in->op->results.count;
    MF_TRY(mf_onnx_read_axis(in, &axis));
    MF_TRY(mf_onnx_require_shape(in, 1, MF_DIMS(count)));
    MF_REQUIRE(
        in,
        count && (!listed || (listed->kind == MF_ATTR_LIST && listed->count == count)) &&
            (!mf_attr_of(in->op, "num_outputs") || mf_int_of(in->op, "num_outputs") == count),
        "must have a result for each piece");
    int64_t whole = shape.at[axis], total = 0;
    for (int i = 0; i < count; i++) {
        shape.at[axis] = piece_size(in, whole, i);
        total = mf_dynamic_add(total, shape.at[axis]);
        MF_TRY(mf_onnx_give(in, shape));
    }
    MF_REQUIRE(in, mf_sizes_compatible(total, whole), "has pieces that add up to %lld, not %lld",
               (long long)total, (long long)whole);
    return MF_OK;
}

static mf_status compute_split(mf_step *s) {
    int axis = mf_onnx_axis(s);
    int64_t first = 0;
    MF_EACH (i, s->op->results) {
        int64_t size = mf_out_shape(s, i).at[axis];
        mf_out(s, mf_onnx_part(s, mf_arg(s, 0), axis, first, size));
        first += size;
    }
    return MF_OK;
}

static bool generate_split(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    int axis = mf_choose(gen->choices, x->type->rank);
    int64_t whole = x->type->sizes[axis];
    int count = (int)mf_gen_between(gen, MF_CLAMP(whole, 1, 2), MF_CLAMP(whole, 1, 3));
    mf_op *op = mf_onnx_with_int(MF_GEN_OP(gen, kind, x), "axis",
                                 mf_onnx_spell_axis(gen, axis, x->type->rank));
    bool counted = mf_onnx_gen_opset(gen) >= 18;
    if (MF_GEN_CHANCE(gen, "onnx.split.even", 40) &&
        (counted ? (whole + count - 1) / count * (count - 1) < whole : whole % count == 0))
        return mf_onnx_emit_many(gen, counted ? mf_onnx_with_int(op, "num_outputs", count) : op,
                                 count);
    mf_dims sizes = mf_dims_filled(count, whole > 0 && !gen->config.empties);
    int64_t left = whole - count * sizes.at[0];
    MF_EACH (i, sizes) {
        int64_t more = i == count - 1 ? left : mf_gen_between(gen, 0, left);
        sizes.at[i] += more;
        left -= more;
    }
    mf_add_operand(op, mf_onnx_ints(gen, sizes));
    return mf_onnx_emit_many(gen, op, count);
}

typedef struct {
    mf_dims starts, steps, shape;
} cut;

static void cut_axis(cut *plan, int axis, int64_t start, int64_t end, int64_t step) {
    int64_t size = plan->shape.at[axis], last = size - (step < 0);
    start = MF_CLAMP(start < 0 ? start + size : start, 0, last);
    end = MF_CLAMP(end < 0 ? end + size : end, -(step < 0), last);
    int64_t distance = !size ? 0 : step < 0 ? start - end : end - start;
    plan->shape.at[axis] = distance > 0 ? (distance - 1) / llabs(step) + 1 : 0;
    plan->starts.at[axis] = distance > 0 ? start : 0;
    plan->steps.at[axis] = plan->shape.at[axis] > 1 ? step : 1;
}

static mf_status plan_slice(mf_inference *in, cut *plan) {
    static const char *const names[] = {"starts", "ends", "axes", NULL};
    mf_dims lists[4], *axes = &lists[2], *steps = &lists[3];
    int rank = mf_in(in, 0)->rank;
    *plan = (cut){mf_dims_filled(rank, 0), mf_dims_filled(rank, 1), mf_in_shape(in, 0)};
    bool counted = true;
    for (int i = 0; i < 4; i++) {
        MF_TRY(mf_onnx_read_ints(in, names[i], i + 1, &lists[i]));
        for (int d = 0; !mf_onnx_has(in->op, i + 1) && d < lists[i].count; d++)
            lists[i].at[d] = mf_saturate(lists[i].at[d]);
        counted &= lists[i].count >= 0;
    }
    if (!counted || !mf_are_known(*axes)) {
        plan->shape = mf_dims_filled(rank, MF_DYNAMIC);
        return MF_OK;
    }
    int count = lists[0].count;
    *axes = axes->count ? *axes : mf_dims_range(count);
    *steps = steps->count ? *steps : mf_dims_filled(count, 1);
    MF_REQUIRE(in, lists[1].count == count && axes->count == count && steps->count == count,
               "needs as many ends, axes and steps as starts");
    MF_TRY(mf_onnx_check_axes(in, axes, rank));
    MF_EACH (d, *axes) {
        int axis = (int)axes->at[d];
        MF_REQUIRE(in, steps->at[d], "cannot have a step of 0");
        if (mf_are_known(
                MF_DIMS(lists[0].at[d], lists[1].at[d], steps->at[d], plan->shape.at[axis])))
            cut_axis(plan, axis, lists[0].at[d], lists[1].at[d], steps->at[d]);
        else
            plan->shape.at[axis] = MF_DYNAMIC;
    }
    return MF_OK;
}

static mf_status infer_slice(mf_inference *in) {
    cut plan;
    MF_TRY(plan_slice(in, &plan));
    return mf_onnx_give(in, plan.shape);
}

static mf_status compute_slice(mf_step *s) {
    mf_inference in = mf_recheck(s);
    cut plan;
    MF_TRY(plan_slice(&in, &plan));
    return mf_out_new(s, mf_slice(mf_arg(s, 0), plan.starts, plan.steps, plan.shape));
}

static bool generate_slice(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    int rank = x->type->rank, count = MF_GEN_CHANCE(gen, "onnx.slice.one_axis", 55)
                                          ? 1
                                          : (int)mf_gen_between(gen, 1, rank);
    bool named = MF_GEN_CHANCE(gen, "onnx.slice.axes", 80),
         stepped = MF_GEN_CHANCE(gen, "onnx.slice.steps", 45);
    mf_element element = mf_onnx_index_element(gen);
    mf_dims axes = named ? mf_gen_axes(gen, rank, count) : mf_dims_range(count), starts = axes,
            ends = axes, steps = axes;
    MF_EACH (d, axes) {
        int64_t size = x->type->sizes[axes.at[d]], last = MF_MAX(size - 1, 0);
        bool falls = stepped && MF_GEN_CHANCE(gen, "onnx.slice.falls", 40);
        int64_t start = MF_GEN_CHANCE(gen, "onnx.slice.whole", 35) ? falls * last
                                                                   : mf_gen_between(gen, 0, last);
        int64_t end =
            falls ? mf_gen_between(gen, -1, start - 1) : mf_gen_between(gen, start + 1, last + 1);
        steps.at[d] = (stepped ? mf_gen_between(gen, 1, 3) : 1) * (falls ? -1 : 1);
        starts.at[d] = mf_onnx_spell_axis(gen, start, (int)size);
        if (end >= 0 && end < size)
            ends.at[d] = mf_onnx_spell_axis(gen, end, (int)size);
        else if (mf_choose(gen->choices, 2))
            ends.at[d] = (falls ? mf_lowest : mf_highest)(element).i;
        else
            ends.at[d] = falls ? -size - 1 : size;
    }
    mf_value *first = mf_gen_ints(gen, element, starts);
    mf_op *op = MF_GEN_OP(gen, kind, x, first, mf_gen_ints(gen, element, ends));
    if (named)
        mf_add_operand(op, mf_gen_ints(gen, element, mf_onnx_spell_axes(gen, axes, rank)));
    return mf_onnx_emit(
        gen, stepped ? mf_onnx_with_input(gen, op, 4, mf_gen_ints(gen, element, steps)) : op);
}

static mf_status infer_tile(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), repeats;
    MF_TRY(mf_onnx_require_shape(in, 1, MF_DIMS(shape.count)));
    MF_TRY(mf_read_ints(in, 1, 1, &repeats));
    MF_EACH (d, shape) {
        int64_t count = repeats.count < 0 ? MF_DYNAMIC : repeats.at[d];
        MF_REQUIRE(in, count >= 0 || count == MF_DYNAMIC,
                   "cannot repeat a negative number of times");
        shape.at[d] = mf_dynamic_multiply(shape.at[d], count);
    }
    return mf_onnx_give(in, shape);
}

static int64_t tiled_place(const mf_step *s, int axis, int64_t index) {
    return index % mf_arg(s, 0)->shape.at[axis];
}

static mf_status compute_tile(mf_step *s) {
    return mf_give_mapped(s, tiled_place);
}

static bool generate_tile(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    mf_dims repeats = mf_dims_filled(x->type->rank, 1);
    for (int i = 0; i < 2; i++)
        repeats.at[mf_choose(gen->choices, repeats.count)] =
            mf_gen_between(gen, !gen->config.empties, 3);
    return MF_ONNX_EMIT(gen, kind, x, mf_onnx_ints(gen, repeats));
}

const mf_op_def mf_onnx_join_ops[] = {
    {MF_ONNX_OP("Concat", 1, 1, MF_VARIADIC, "N*T > T", infer_concat, compute_concat),
     .attrs = MF_ATTRS({"axis", MF_AS_INT}), MF_ONNX_MADE_BY(generate_concat, 9)},
    {MF_ONNX_OP("Split", 1, MF_MANY, MF_VARIADIC, "T =i64 > N*T", infer_split, compute_split),
     .shape_operands = 2,
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", 0), MF_ONNX_INT("num_outputs", 0), MF_ONNX_ANY("split")),
     MF_ONNX_MADE_BY(generate_split, 4)},
    {MF_ONNX_OP("Slice", 1, 1, MF_VARIADIC, "T I I I I > T", infer_slice, compute_slice),
     .shape_operands = 30,
     .attrs = MF_ATTRS(MF_ONNX_INTS("starts"), MF_ONNX_INTS("ends"), MF_ONNX_INTS("axes")),
     MF_ONNX_MADE_BY(generate_slice, 10)},
    {MF_ONNX_OP("Tile", 2, 1, 0, "T =i64 > T", infer_tile, compute_tile), .shape_operands = 2,
     MF_ONNX_MADE_BY(generate_tile, 3)},
    {0},
};
