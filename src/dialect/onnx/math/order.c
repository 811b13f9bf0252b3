/* The places of extremes, and ops that sort. */
#include "compute/top_k.h"
#include "dialect/onnx/generate.h"
#include "dialect/onnx/nn/nn.h"

static mf_term reversed_order(mf_step *s, mf_term x) {
    return apply(s, mf_is_integer(x->element) ? &mf_kernel_not : &mf_kernel_negate, x);
}

void mf_onnx_top(mf_step *s, mf_term x, int axis, int64_t k, bool largest, mf_term top[2]) {
    mf_dims order = mf_dims_join(mf_dims_others(x->shape.count, MF_DIMS(axis)), MF_DIMS(axis));
    x = transposed(s, largest ? x : reversed_order(s, x), order);
    mf_term nan =
        mf_reduced(s, &mf_kernel_or, stands(s, x, MF_UNORDERED, 0), MF_DIMS(order.count - 1));
    /* Zeros of both signs tie. */
    mf_tensor *keys = mf_keep(s, mf_tensor_copy(x));
    for (int64_t i = 0; mf_is_inexact(x->element) && i < x->count; i++)
        if (mf_get(x, i).f == 0 && mf_state_at(x, i) == MF_EXACT) {
            mf_cell zero = mf_given_cell(x->element, (mf_scalar){0});
            mf_write_cell(keys, i, &zero);
        }
    int first = s->temporaries.count;
    mf_top_k(s->numerics, keys, k, true, &s->temporaries);
    mf_term values = s->temporaries.items[first], places = s->temporaries.items[first + 1];
    values = mf_keep(s, mf_forget_signs_of_zeros(s->numerics, mf_retain(values)));
    top[0] = largest ? values : reversed_order(s, values);
    top[1] = mf_converted(s, places, MF_I64);
    for (int i = 0; i < 2; i++)
        top[i] =
            transposed(s, mf_open_where(s, nan, top[i], s->silent_on_nan), mf_dims_inverse(order));
}

static mf_status infer_extreme_place(mf_inference *in) {
    int axis;
    MF_TRY(mf_onnx_read_axis(in, &axis));
    return mf_onnx_give(in, mf_dims_splice(mf_in_shape(in, 0), axis, 1,
                                           mf_dims_filled(mf_int_of(in->op, "keepdims") != 0, 1)));
}

static mf_status compute_extreme_place(mf_step *s) {
    mf_term x = mf_arg(s, 0), top[2];
    int axis = mf_onnx_axis(s);
    bool last = mf_int_of(s->op, "select_last_index");
    MF_CHECK(s, x->shape.at[axis] > 0, "has no elements along its axis");
    MF_TRY(mf_spend(s->frame, s->op, x->count));
    mf_onnx_top(s, last ? mf_keep(s, mf_reverse(x, MF_DIMS(axis))) : x, axis, 1,
                s->op->def->variant, top);
    mf_term places =
        last ? minus(s, number(s, top[1], (double)x->shape.at[axis] - 1), top[1]) : top[1];
    return mf_out(s, reshaped(s, places, mf_out_shape(s, 0)));
}

static bool generate_extreme_place(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    mf_op *op =
        mf_onnx_with_int(MF_GEN_OP(gen, kind, x), "axis", mf_onnx_any_axis(gen, x->type->rank));
    mf_set_int(op, "keepdims", mf_choose(gen->choices, 2));
    mf_onnx_maybe(gen, op, "select_last_index", 12, MF_WEIGHT(gen->choices, "onnx.last_index", 35));
    return mf_onnx_emit(gen, op);
}

static mf_status infer_top_k(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int64_t k = mf_int_of(in->op, "k");
    int axis;
    MF_TRY(mf_onnx_read_axis(in, &axis));
    if (mf_onnx_has(in->op, 1))
        MF_TRY(mf_read_int(in, 1, &k));
    MF_REQUIRE(in, shape.at[axis] == MF_DYNAMIC || k <= shape.at[axis], "cannot take %lld of %lld",
               (long long)k, (long long)shape.at[axis]);
    shape.at[axis] = k;
    MF_TRY(mf_onnx_give(in, shape));
    return mf_onnx_give(in, shape);
}

static mf_status compute_top_k(mf_step *s) {
    mf_term top[2];
    int axis = mf_onnx_axis(s);
    int64_t k = mf_out_shape(s, 0).at[axis];
    MF_TRY(mf_spend(s->frame, s->op, mf_arg(s, 0)->count));
    mf_onnx_top(s, mf_arg(s, 0), axis, k, mf_int_of(s->op, "largest"), top);
    for (int i = 0; i < 2; i++)
        mf_out(s, mf_int_of(s->op, "sorted") || k < 2 ? top[i]
                                                      : mf_opened(s, top[i], "it need not sort"));
    return MF_OK;
}

static bool generate_top_k(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, 4);
    int64_t axis = mf_onnx_any_axis(gen, x->type->rank);
    int64_t size = x->type->sizes[mf_wrap_axis(axis, x->type->rank)];
    mf_op *op =
        MF_GEN_OP(gen, kind, x, mf_onnx_ints(gen, MF_DIMS(mf_gen_between(gen, size > 0, size))));
    mf_set_int(op, "largest", mf_choose(gen->choices, 2));
    return size && mf_onnx_emit_many(gen, mf_onnx_with_int(op, "axis", axis), 2);
}

/* Two slabs compare as their elements do in order, and then by their places. */
typedef struct {
    mf_term rows;
    int64_t index;
} slab;

static int compare_contents(const slab *a, const slab *b) {
    mf_term rows = a->rows;
    for (int64_t i = 0, size = rows->shape.at[1]; i < size; i++) {
        mf_scalar x = mf_get(rows, a->index * size + i), y = mf_get(rows, b->index * size + i);
        int order = mf_scalar_less(rows->element, y, x) - mf_scalar_less(rows->element, x, y);
        if (order)
            return order;
    }
    return 0;
}

static int compare_slabs(const void *left, const void *right) {
    const slab *a = left, *b = right;
    int order = compare_contents(a, b);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static mf_status infer_unique(mf_inference *in) {
    mf_dims shape = MF_DIMS(0);
    int axis = 0;
    if (mf_attr_of(in->op, "axis")) {
        MF_TRY(mf_onnx_read_axis(in, &axis));
        shape = mf_in_shape(in, 0);
    }
    shape.at[axis] = MF_DYNAMIC;
    MF_TRY(mf_onnx_give(in, shape));
    return mf_onnx_give_rank(in, 1);
}

static mf_status compute_unique(mf_step *s) {
    MF_TRY(mf_infer_from_values(s->frame, s->op));
    MF_TRY(mf_decide(s->frame, s->op, mf_arg(s, 0), "an element", &(mf_scalar){0}));
    bool along = mf_attr_of(s->op, "axis");
    mf_term x = along ? mf_arg(s, 0) : flat(s, mf_arg(s, 0));
    int axis = along ? mf_onnx_axis(s) : 0;
    int64_t count = x->shape.at[axis], found = 0;
    for (int64_t i = 0; mf_is_inexact(x->element) && i < x->count; i++)
        MF_CHECK(s, !isnan(mf_get(x, i).f), "is given a NaN, of which ONNX says nothing");
    mf_tensor *firsts, *inverse, *groups;
    MF_TRY(mf_new_places(s, MF_DIMS(count), &firsts));
    MF_TRY(mf_new_places(s, MF_DIMS(count), &inverse));
    MF_TRY(mf_new_places(s, MF_DIMS(count), &groups));
    mf_dims others = mf_dims_others(x->shape.count, MF_DIMS(axis));
    mf_term rows = reshaped(s, transposed(s, x, mf_dims_join(MF_DIMS(axis), others)),
                            MF_DIMS(count, mf_dims_product(mf_dims_select(x->shape, others))));
    slab *slabs = mf_arena_alloc(&s->arena, (size_t)(count + 1) * sizeof *slabs);
    for (int64_t i = 0; i < count; i++)
        slabs[i] = (slab){rows, i};
    qsort(slabs, (size_t)count, sizeof *slabs, compare_slabs);
    /* Each slab's group is the place of the first that equals it. */
    int64_t *group = places_of(groups);
    for (int64_t i = 0; i < count; i++)
        group[slabs[i].index] = i && !compare_contents(&slabs[i - 1], &slabs[i])
                                    ? group[slabs[i - 1].index]
                                    : slabs[i].index;
    mf_tensor *counts = mf_keep(s, mf_tensor_new(MF_I64, MF_DIMS(count)));
    for (int64_t i = 0; i < count; i++) {
        int64_t at = mf_int_of(s->op, "sorted") ? slabs[i].index : i;
        if (group[at] == at)
            places_of(firsts)[places_of(inverse)[at] = found++] = at;
        places_of(counts)[places_of(inverse)[at] = places_of(inverse)[group[at]]]++;
    }
    mf_out_new(s, mf_forget_signs_of_zeros(
                      s->numerics, mf_retain(mf_onnx_slabs(s, x, axis, places_of(firsts), found))));
    mf_out(s, mf_onnx_part(s, firsts, 0, 0, found));
    mf_out(s, inverse);
    return mf_out(s, mf_onnx_part(s, counts, 0, 0, found));
}

#define EXTREME_PLACE(name, largest)                                                               \
    {                                                                                              \
        MF_ONNX_OP(name, 1, 1, 0, "T > =i64", infer_extreme_place, compute_extreme_place,          \
                   MF_REALS, .variant = (largest)),                                                \
            .attrs = MF_ATTRS(MF_ONNX_INT("axis", 0), MF_ONNX_INT("keepdims", 1),                  \
                              MF_ONNX_INT("select_last_index", 0)),                                \
            MF_ONNX_MADE_BY(generate_extreme_place, 2)                                             \
    }

const mf_op_def mf_onnx_order_ops[] = {
    EXTREME_PLACE("ArgMax", true),
    EXTREME_PLACE("ArgMin", false),
    {MF_ONNX_OP("TopK", 1, 2, MF_VARIADIC, "T =i64 > T =i64", infer_top_k, compute_top_k, MF_REALS),
     .shape_operands = 2,
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", -1), MF_ONNX_INT("k", -1), MF_ONNX_INT("largest", 1),
                       MF_ONNX_INT("sorted", 1)),
     MF_ONNX_MADE_BY(generate_top_k, 2)},
    {MF_ONNX_OP("Unique", 1, MF_MANY, MF_OWN_SHAPES, "T > T =i64 =i64 =i64", infer_unique,
                compute_unique, MF_REALS | MF_BOOLS),
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", 0), MF_ONNX_INT("sorted", 1)), MF_ONNX_SINCE(11)},
    {0},
};
