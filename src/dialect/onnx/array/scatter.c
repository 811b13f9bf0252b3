/* Ops that write at indices. Of several updates that overwrite one place, any may win. */
#include "dialect/onnx/array/indexing.h"

#define REDUCTIONS MF_WORDS("none", "add", "mul", "max", "min", "mean")
enum { NONE, ADD, MULTIPLY, MAXIMUM, MINIMUM, MEAN };
enum { ELEMENTS, SLABS };

static mf_status infer_scatter(mf_inference *in) {
    mf_dims updates = mf_in_shape(in, 1);
    MF_ONNX_REQUIRE_CHOICE(in, "reduction", REDUCTIONS);
    MF_TRY(in->op->def->variant == SLABS ? mf_onnx_slabs_shape(in, 0, &updates)
                                         : mf_onnx_check_elements(in));
    if (updates.count >= 0)
        MF_TRY(mf_onnx_require_shape(in, 2, updates));
    return mf_onnx_infer_like_first(in);
}

static mf_status find_places(mf_step *s, mf_tensor **places) {
    return s->op->def->variant == SLABS ? mf_onnx_slab_places(s, 0, places)
                                        : mf_onnx_element_places(s, places);
}

/* The places are the step's first temporary. */
static mf_term combined(mf_step *s, mf_term data, mf_term updates) {
    static const mf_kernel *const kernels[][2] = {
        [ADD] = {&mf_kernel_add, &mf_kernel_or},
        [MEAN] = {&mf_kernel_add, &mf_kernel_or},
        [MULTIPLY] = {&mf_kernel_multiply, &mf_kernel_and},
        [MAXIMUM] = {&mf_kernel_maximum, &mf_kernel_or},
        [MINIMUM] = {&mf_kernel_minimum, &mf_kernel_and}};
    const mf_kernel *kernel =
        kernels[mf_onnx_choice(s->op, "reduction", REDUCTIONS)][mf_is_bool(data->element)];
    return mf_put(s, kernel, data, s->temporaries.items[0], updates);
}

/* The data counts as a term. Integers are rounded down. */
static mf_term averaged(mf_step *s, mf_term data, mf_term updates) {
    mf_term wide = mf_is_integer(data->element) ? data : mf_onnx_widened(s, data),
            one = number(s, wide, 1);
    mf_term sums =
        mf_onnx_unless_overflow(s, combined, wide, mf_converted(s, updates, wide->element), true);
    mf_term counts = mf_onnx_unless_overflow(s, combined, mf_spread(s, one, data->shape),
                                             mf_spread(s, one, updates->shape), true);
    mf_term means = over(s, sums, counts);
    if (mf_is_inexact(data->element))
        return mf_converted(s, means, data->element);
    mf_term raised = stands(s, mf_applied(s, &mf_kernel_remainder, sums, counts), MF_LESS, 0);
    return minus(s, means, mf_converted(s, raised, data->element));
}

static mf_status compute_scatter(mf_step *s) {
    mf_term data = mf_arg(s, 0), updates = mf_arg(s, 2);
    int reduction = mf_onnx_choice(s->op, "reduction", REDUCTIONS);
    mf_tensor *places;
    MF_TRY(find_places(s, &places));
    assert(places == s->temporaries.items[0]);
    MF_CHECK(s, reduction != MEAN || !mf_is_bool(data->element),
             "cannot take the mean of booleans");
    if (reduction == MEAN)
        return mf_out(s, averaged(s, data, updates));
    return mf_out(s, reduction == NONE ? mf_overwritten(s, data, places, updates, false)
                     : reduction >= MAXIMUM
                         ? mf_open_nan(s, combined(s, data, updates))
                         : mf_onnx_unless_overflow(s, combined, data, updates, true));
}

static bool generate_scatter(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, 4);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_dims shape;
    if (!(kind->def->variant == SLABS ? mf_onnx_choose_slabs(gen, op, 0, &shape)
                                      : mf_onnx_choose_elements(gen, op, &shape)))
        return false;
    mf_add_operand(op, mf_onnx_shaped(gen, x, shape));
    int opset = mf_onnx_gen_opset(gen);
    if (opset >= 16 && !mf_is_bool(x->type->element) &&
        MF_GEN_CHANCE(gen, "onnx.scatter.reduces", 60))
        mf_set_text(op, "reduction",
                    REDUCTIONS[mf_gen_between(gen, ADD, opset < 18 ? MULTIPLY : MINIMUM)]);
    return mf_onnx_emit(gen, op);
}

#define CACHE_MODES MF_WORDS("linear", "circular")

static mf_status infer_cache(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int axis;
    MF_ONNX_REQUIRE_CHOICE(in, "mode", CACHE_MODES);
    MF_TRY(mf_onnx_read_axis(in, &axis));
    MF_REQUIRE(in, axis > 0, "cannot write along the batch");
    MF_TRY(mf_onnx_require_shape(in, 1, mf_dims_splice(shape, axis, 1, MF_DIMS(MF_DYNAMIC))));
    MF_TRY(mf_onnx_require_shape(in, 2, MF_DIMS(shape.at[0])));
    return mf_onnx_infer_like_first(in);
}

static mf_status compute_cache(mf_step *s) {
    mf_term cache = mf_arg(s, 0), update = mf_arg(s, 1), starts = mf_onnx_optional(s, 2);
    mf_dims strides = mf_strides(cache->shape);
    int axis = mf_onnx_axis(s);
    int64_t size = cache->shape.at[axis], next = 0;
    bool circular = mf_onnx_choice(s->op, "mode", CACHE_MODES);
    mf_tensor *places;
    if (starts)
        MF_TRY(mf_require_exact_ints(s, 2));
    MF_CHECK(s, update->shape.at[axis] <= size, "has an update that is longer than its cache");
    MF_TRY(mf_new_places(s, update->shape, &places));
    MF_EACH_INDEX (index, update->shape) {
        mf_dims place = index;
        place.at[axis] += starts ? mf_get_index(starts, index.at[0]) : 0;
        MF_CHECK(s, place.at[axis] >= index.at[axis] && (circular || place.at[axis] < size),
                 "writes outside its cache");
        place.at[axis] %= size;
        places_of(places)[next++] = mf_offset(&place, &strides);
    }
    return mf_out(s, mf_overwritten(s, cache, places, update, true));
}

#define SCATTER(name, variant_)                                                                    \
    MF_ONNX_OP(name, 3, 1, MF_MAY_BE_UNDEFINED, "T I T > T", infer_scatter, compute_scatter,       \
               MF_REALS | MF_BOOLS, .variant = (variant_))

const mf_op_def mf_onnx_scatter_ops[] = {
    {SCATTER("Scatter", ELEMENTS), .attrs = MF_ATTRS(MF_ONNX_INT("axis", 0))},
    {SCATTER("ScatterElements", ELEMENTS),
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", 0), MF_ONNX_TEXT("reduction")),
     MF_ONNX_MADE_BY(generate_scatter, 2)},
    {SCATTER("ScatterND", SLABS), .attrs = MF_ATTRS(MF_ONNX_TEXT("reduction")),
     MF_ONNX_MADE_BY(generate_scatter, 2)},
    {MF_ONNX_OP("TensorScatter", 2, 1, MF_VARIADIC | MF_MAY_BE_UNDEFINED, "T T =i64 > T",
                infer_cache, compute_cache),
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", -2), MF_ONNX_TEXT("mode")), MF_ONNX_SINCE(24)},
    {0},
};
