/* Runs of ops that ONNX's engines fuse, move or eliminate. Each is now and then a near miss: one
 * constant, axis or shape is not what the fusion needs. */
#include "dialect/onnx/nn/nn.h"

#define GEN(name, ...) MF_ONNX_GEN(gen, name, __VA_ARGS__)
#define ANY(...) mf_onnx_any_word(gen, MF_WORDS(__VA_ARGS__))

static bool misses(mf_gen *gen) {
    return MF_GEN_CHANCE(gen, "onnx.near_miss", 10);
}

/* In either order. */
static mf_value *commuted(mf_gen *gen, const char *name, mf_value *x, mf_value *y) {
    return MF_GEN_CHANCE(gen, "onnx.commuted", 25) ? GEN(name, y, x) : GEN(name, x, y);
}

/* A constant that a fusion looks for. A near miss has another value, or a rank of its own. */
static mf_value *magic(mf_gen *gen, const mf_value *x, double value) {
    if (!x)
        return NULL;
    mf_dims shape = mf_dims_filled(MF_GEN_CHANCE(gen, "onnx.other_rank", 7)
                                       ? (int)mf_gen_between(gen, 1, MF_MIN(x->type->rank + 1, 5))
                                       : 0,
                                   1);
    mf_element element = x->type->element;
    value = !MF_GEN_CHANCE(gen, "onnx.other_constant", 5) ? value
            : mf_choose(gen->choices, 2)                  ? value + 1
                                                          : value * 1.01;
    const mf_tensor *contents =
        mf_release_with(gen->arena, mf_tensor_filled(element, shape, mf_scalar_of(element, value)));
    return mf_gen_constant(gen, mf_with_shape(gen->arena, x->type, shape), contents);
}

static mf_value *with(mf_gen *gen, const char *name, mf_value *x, double value) {
    mf_value *constant = magic(gen, x, value);
    return mf_streq(name, "Add") || mf_streq(name, "Mul") ? commuted(gen, name, x, constant)
                                                          : GEN(name, x, constant);
}

static mf_value *floats(mf_gen *gen, int least_rank, int greatest_rank) {
    return mf_onnx_pick_among(gen, MF_FLOATS, least_rank, greatest_rank);
}

static mf_value *anything(mf_gen *gen, int least_rank) {
    return mf_onnx_pick_among(gen, MF_REALS | MF_BOOLS, least_rank, 4);
}

/* Keeps `x` if the row makes nothing of it. */
static mf_value *perhaps(mf_gen *gen, const char *name, mf_value *x) {
    mf_value *y = mf_onnx_then(gen, name, x);
    return y ? y : x;
}

static mf_value *activated(mf_gen *gen, mf_value *x) {
    return MF_GEN_CHANCE(gen, "onnx.activated", 55)
               ? perhaps(gen,
                         ANY("Relu", "Relu", "Clip", "Clip", "LeakyRelu", "Sigmoid", "Tanh",
                             "HardSigmoid", "HardSwish", "PRelu", "Elu", "Softplus"),
                         x)
               : x;
}

/* Weights with one number for each place along an axis. */
static mf_value *along(mf_gen *gen, mf_value *x, int axis) {
    if (!x || axis < 0 || axis >= x->type->rank)
        return NULL;
    mf_dims shape = mf_dims_filled(x->type->rank, 1);
    shape.at[axis] = x->type->sizes[axis];
    shape = MF_GEN_CHANCE(gen, "onnx.other_broadcast", 25)
                ? mf_onnx_partner_shape(gen, mf_onnx_shape(x))
                : mf_dims_part(shape, mf_choose(gen->choices, axis + 1), shape.count);
    return mf_onnx_weights(gen, x, shape);
}

static mf_value *along_last(mf_gen *gen, mf_value *x) {
    if (!x || !x->type->rank)
        return NULL;
    int last = x->type->rank - 1;
    return MF_GEN_CHANCE(gen, "onnx.plain_vector", 70)
               ? mf_onnx_weights(gen, x, MF_DIMS(x->type->sizes[last]))
               : along(gen, x, last);
}

static bool convolution_block(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_onnx_pick_image(gen, MF_FLOATS);
    if (MF_GEN_CHANCE(gen, "onnx.scaled_input", 15))
        x = commuted(gen, ANY("Mul", "Add"), x, along(gen, x, 1));
    x = mf_onnx_then(gen, ANY("Conv", "Conv", "Conv", "Conv", "ConvTranspose"), x);
    for (int steps = (int)mf_gen_between(gen, 0, 2); x && steps; steps--) {
        int form = mf_choose(gen->choices, 5);
        x = form < 2   ? mf_onnx_then(gen, "BatchNormalization", x)
            : form < 4 ? commuted(gen, ANY("Add", "Add", "Mul", "Mul", "Sub"), x, along(gen, x, 1))
                       : commuted(gen, "Add", x, mf_onnx_shaped(gen, x, mf_onnx_shape(x)));
    }
    x = activated(gen, x);
    return MF_GEN_CHANCE(gen, "onnx.next_layer", 25)
               ? perhaps(gen, ANY("Conv", "MaxPool", "AveragePool", "GlobalAveragePool", "Resize"),
                         x)
               : x;
}

static bool padded_window(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_onnx_pick_image(gen, MF_FLOATS);
    int rank = x->type->rank;
    mf_dims pads = mf_dims_filled(2 * rank, 0);
    MF_EACH (d, pads)
        pads.at[d] = d % rank >= 2 ? mf_gen_between(gen, 0, 1) : 0;
    if (misses(gen))
        pads.at[mf_choose(gen->choices, pads.count)] = mf_gen_between(gen, -1, 2);
    mf_op *op = MF_ONNX_BEGIN(gen, "Pad", x, mf_onnx_ints(gen, pads));
    if (misses(gen))
        mf_set_text(op, "mode", ANY("edge", "reflect"));
    else if (mf_choose(gen->choices, 2))
        mf_add_operand(op, mf_onnx_number(gen, x, misses(gen)));
    return mf_onnx_then(gen, ANY("Conv", "Conv", "MaxPool", "AveragePool"), mf_onnx_emit(gen, op));
}

static mf_value *swap_last_two(mf_gen *gen, mf_value *x) {
    int rank = x->type->rank;
    mf_dims order = mf_dims_splice(mf_dims_range(rank), rank - 2, 2, MF_DIMS(rank - 1, rank - 2));
    return mf_onnx_transpose(
        gen, x, MF_GEN_CHANCE(gen, "onnx.other_order", 30) ? mf_gen_axes(gen, rank, rank) : order);
}

static mf_value *rescaled(mf_gen *gen, mf_value *x) {
    static const double factors[] = {0.125, 0.5, 2, 3, -1, 8};
    return with(gen, ANY("Mul", "Div"), x, MF_CHOOSE_FROM(gen->choices, factors));
}

static bool dense_layer(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = floats(gen, 2, 4);
    int before = mf_choose(gen->choices, 4);
    x = before == 0 ? swap_last_two(gen, x) : before == 1 ? rescaled(gen, x) : x;
    x = x ? mf_onnx_then(gen, x->type->rank == 2 ? ANY("MatMul", "Gemm") : "MatMul", x) : NULL;
    for (int steps = (int)mf_gen_between(gen, before > 1, 2); x && x->type->rank > 1 && steps;
         steps--) {
        int form = mf_choose(gen->choices, 7);
        x = form < 3 ? commuted(gen, ANY("Add", "Add", "Add", "Sum", "Mul"), x, along_last(gen, x))
            : form == 3 ? swap_last_two(gen, x)
            : form == 4 ? rescaled(gen, x)
                        : mf_onnx_then(gen, form == 5 ? "BatchNormalization" : "Reshape", x);
    }
    return activated(gen, x);
}

/* Both factors come from ops that a product can take in. */
static bool attention(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *query = floats(gen, 2, 4);
    mf_dims shape = mf_onnx_shape(query);
    shape.at[shape.count - 2] = mf_gen_size(gen);
    mf_value *key = swap_last_two(gen, mf_onnx_shaped(gen, query, shape));
    mf_value *scores = GEN("MatMul", query, mf_choose(gen->choices, 3) ? key : rescaled(gen, key));
    scores = mf_choose(gen->choices, 3) ? rescaled(gen, scores) : scores;
    if (scores && mf_choose(gen->choices, 2))
        scores =
            commuted(gen, "Add", scores,
                     mf_onnx_shaped(gen, scores, mf_onnx_lesser_shape(gen, mf_onnx_shape(scores))));
    scores = misses(gen) ? mf_onnx_then(gen, "Softmax", scores) : GEN("Softmax", scores);
    return scores && GEN("MatMul", scores, mf_onnx_shaped(gen, query, shape));
}

static mf_value *mean_of(mf_gen *gen, mf_value *x, mf_dims axes) {
    if (x && MF_GEN_CHANCE(gen, "onnx.other_axes", 5))
        axes = MF_DIMS(mf_onnx_any_axis(gen, MF_MAX(x->type->rank, 1)));
    return mf_onnx_reduce(gen, "ReduceMean", x, axes, !MF_GEN_CHANCE(gen, "onnx.dropped_axes", 5));
}

static mf_value *with_residual(mf_gen *gen, mf_value *x) {
    if (mf_choose(gen->choices, 2))
        x = commuted(gen, "Add", x, along_last(gen, x));
    return x ? commuted(gen, "Add", x,
                        mf_onnx_shaped(gen, x, mf_onnx_partner_shape(gen, mf_onnx_shape(x))))
             : NULL;
}

static bool layer_norm(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = floats(gen, 2, 4);
    x = MF_GEN_CHANCE(gen, "onnx.residual", 25) ? with_residual(gen, x) : x;
    if (!x)
        return false;
    int rank = x->type->rank;
    mf_dims axes =
        misses(gen) ? mf_gen_axes(gen, rank, (int)mf_gen_between(gen, 1, 2)) : MF_DIMS(rank - 1);
    axes = mf_onnx_spell_axes(gen, axes, rank);
    bool centred = MF_GEN_CHANCE(gen, "onnx.centred", 65);
    x = centred ? GEN("Sub", x, mean_of(gen, x, axes)) : x;
    mf_value *variance =
        mean_of(gen, misses(gen) ? GEN("Mul", x, x) : with(gen, "Pow", x, 2), axes);
    x = GEN("Div", x,
            GEN("Sqrt", with(gen, "Add", variance, mf_choose(gen->choices, 2) ? 1e-5 : 0.25)));
    x = commuted(gen, "Mul", x, along_last(gen, x));
    return centred ? commuted(gen, "Add", x, along_last(gen, x)) : x;
}

static bool skip_norm(mf_gen *gen, const mf_op_kind *unused) {
    return mf_onnx_then(gen, ANY("LayerNormalization", "LayerNormalization", "Softmax"),
                        with_residual(gen, floats(gen, 3, 3)));
}

static bool gelu(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = floats(gen, 1, 4), *step;
    x = gen->attempt ? mf_gen_fresh(gen, x->type, MF_BETWEEN(-1, 3)) : x;
    x = MF_GEN_CHANCE(gen, "onnx.biased", 30) ? commuted(gen, "Add", x, along_last(gen, x)) : x;
    if (mf_choose(gen->choices, 2)) {
        step =
            GEN("Erf", misses(gen) ? with(gen, "Mul", x, M_SQRT1_2) : with(gen, "Div", x, M_SQRT2));
    } else {
        mf_value *cubic =
            commuted(gen, "Add", x, with(gen, "Mul", with(gen, "Pow", x, 3), 0.044715));
        step = GEN("Tanh", with(gen, "Mul", cubic, M_2_SQRTPI * M_SQRT1_2));
    }
    step = with(gen, "Add", step, 1);
    x = x && misses(gen) ? mf_gen_typed(gen, x->type) : x;
    return mf_choose(gen->choices, 2) ? with(gen, "Mul", commuted(gen, "Mul", x, step), 0.5)
                                      : commuted(gen, "Mul", with(gen, "Mul", x, 0.5), step);
}

/* Swish, hard swish, mish, leaky relu, softplus, sigmoid, softmax and a unit length, spelled out.
 */
static bool spelled_activation(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = floats(gen, 1, 4), *y;
    mf_dims axis = MF_DIMS(mf_onnx_any_axis(gen, x->type->rank));
    switch (mf_choose(gen->choices, 8)) {
    case 0:

        y = commuted(gen, "Mul", x,
                     GEN("Sigmoid", mf_choose(gen->choices, 2) ? x : with(gen, "Mul", x, 1.702)));
        return mf_choose(gen->choices, 2)
                   ? y
                   : commuted(gen, "Mul", y,
                              mf_onnx_shaped(gen, x, mf_onnx_partner_shape(gen, mf_onnx_shape(x))));
    case 1:
        y = with(gen, "Min", GEN("Relu", with(gen, "Add", x, 3)), 6);
        return with(gen, "Div", mf_choose(gen->choices, 2) ? commuted(gen, "Mul", x, y) : y, 6);
    case 2: return commuted(gen, "Mul", x, GEN("Tanh", GEN("Softplus", x)));
    case 3: return commuted(gen, "Max", x, rescaled(gen, x));
    case 4: return GEN("Log", with(gen, "Add", GEN("Exp", x), 1));
    case 5: return GEN("Div", x, with(gen, "Add", GEN("Exp", GEN("Neg", x)), 1));
    case 6:
        y = GEN("Exp", GEN("Sub", x, mf_onnx_reduce(gen, "ReduceMax", x, axis, !misses(gen))));
        return GEN("Div", y, mf_onnx_reduce(gen, "ReduceSum", y, axis, !misses(gen)));
    default:
        y = mf_onnx_reduce(gen, "ReduceSum", with(gen, "Pow", x, 2), axis, !misses(gen));
        return GEN("Div", x, GEN("Sqrt", with(gen, ANY("Add", "Max"), y, 0.25)));
    }
}

static bool clamps(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_onnx_then(gen, ANY("Relu", "Relu", "Clip", "Max"),
                               mf_onnx_pick_among(gen, MF_FLOATS | MF_SIGNED_INTS, 0, 4));
    return mf_onnx_then(gen, ANY("Clip", "Clip", "Relu", "Min"), x);
}

static bool casts(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *first = anything(gen, 0), *x = mf_onnx_then(gen, "Cast", first);
    if (MF_GEN_CHANCE(gen, "onnx.between", 35))
        x = perhaps(gen, ANY("Transpose", "Reshape", "Cast", "Add", "Relu", "Gather"), x);
    return mf_choose(gen->choices, 2) ? mf_onnx_cast(gen, x, first->type->element)
                                      : mf_onnx_then(gen, "Cast", x);
}

static bool neutral_arithmetic(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x =
        perhaps(gen, ANY("Abs", "Neg", "Transpose"), mf_onnx_pick_among(gen, MF_REALS, 0, 4));
    mf_value *other = mf_onnx_shaped(gen, x, mf_onnx_partner_shape(gen, mf_onnx_shape(x)));
    int form = mf_choose(gen->choices, 4);
    if (form == 0)
        return commuted(gen, "Mul", GEN("Div", magic(gen, x, 1), x), other);
    const char *name = form == 1 ? ANY("Add", "Sub") : ANY("Mul", "Div", "Pow");
    x = misses(gen) ? GEN(name, magic(gen, x, form > 1), x) : with(gen, name, x, form > 1);
    return commuted(gen, ANY("Add", "Mul", "Max"), x, other);
}

/* Chains with constants, which are folded into one. */
static bool linear_chain(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_onnx_pick_among(gen, MF_REALS, 1, 4);
    for (int steps = (int)mf_gen_between(gen, 2, 3); x && steps; steps--) {
        const char *name = ANY("Add", "Mul", "Sub", "Div");
        x = commuted(gen, name, x,
                     mf_onnx_weights(gen, x, mf_onnx_lesser_shape(gen, mf_onnx_shape(x))));
    }
    return x;
}

static bool negated_choice(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = anything(gen, 0),
             *condition = GEN("Not", mf_onnx_pick_among(gen, MF_BOOLS, 0, 4));
    if (!condition)
        return false;
    mf_value *y = NULL;
    for (int uses = (int)mf_gen_between(gen, 1, 2); uses; uses--) {
        mf_value *yes =
            mf_onnx_shaped(gen, x, mf_onnx_partner_shape(gen, mf_onnx_shape(condition)));
        y = GEN("Where", condition, yes,
                y ? y
                  : mf_onnx_shaped(gen, x, mf_onnx_lesser_shape(gen, mf_onnx_shape(condition))));
    }
    return y;
}

static bool between_transposes(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = anything(gen, 2);
    mf_dims order = mf_gen_axes(gen, x->type->rank, x->type->rank);
    x = mf_onnx_transpose(gen, x, order);
    for (int steps = (int)mf_gen_between(gen, 1, 2); steps; steps--)
        x = perhaps(gen,
                    ANY("Add", "Mul", "Where", "Relu", "Cast", "Clip", "PRelu", "Pad", "Slice",
                        "Concat", "Split", "Tile", "Squeeze", "Unsqueeze", "Reshape", "Gather",
                        "ReduceSum", "ReduceMax", "ReduceMean", "ArgMax", "Softmax", "Resize",
                        "MaxPool", "CumSum", "Shape", "Expand"),
                    x);
    if (!x || x->type->rank < 2)
        return x;
    bool undoes = x->type->rank == order.count && MF_GEN_CHANCE(gen, "onnx.undone", 65);
    return mf_onnx_transpose(
        gen, x, undoes ? mf_dims_inverse(order) : mf_gen_axes(gen, x->type->rank, x->type->rank));
}

static bool moves(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *first = anything(gen, 1), *x = first;
    for (int steps = (int)mf_gen_between(gen, 2, 3); steps; steps--)
        x = perhaps(gen,
                    ANY("Reshape", "Reshape", "Slice", "Slice", "Concat", "Expand", "Squeeze",
                        "Unsqueeze", "Flatten", "Identity", "Pad", "Transpose", "Gather",
                        "Dropout"),
                    x);
    bool as_many = mf_dims_product(mf_onnx_shape(x)) == mf_dims_product(mf_onnx_shape(first));
    return as_many && mf_choose(gen->choices, 2) ? mf_onnx_reshape(gen, x, mf_onnx_shape(first))
                                                 : x;
}

/* Gathers and slices that together cover an axis, and are at times joined again. */
static bool pieces(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = anything(gen, 1);
    int64_t axis = mf_onnx_any_axis(gen, x->type->rank),
            size = x->type->sizes[mf_wrap_axis(axis, x->type->rank)];
    int form = size <= 4 ? mf_choose(gen->choices, 3) : 0;
    mf_op *joined =
        mf_onnx_with_int(mf_gen_op_of(gen, mf_gen_kind(gen, "Concat"), NULL, 0), "axis", axis);
    for (int64_t start = 0, end; start < size; start = end) {
        end = form ? start + 1 : mf_gen_between(gen, MF_MIN(start + 1 + size / 4, size), size);
        int64_t first =
            mf_onnx_spell_axis(gen, misses(gen) ? mf_gen_between(gen, 0, start) : start, (int)size);
        mf_value *index = form == 1 ? mf_gen_number(gen, MF_I64, (double)first)
                          : form    ? mf_onnx_ints(gen, MF_DIMS(first))
                                    : NULL;
        mf_value *piece =
            form ? mf_onnx_emit(
                       gen, mf_onnx_with_int(MF_ONNX_BEGIN(gen, "Gather", x, index), "axis", axis))
                 : mf_onnx_slice(gen, x, axis, first, end);
        if (!piece)
            return false;
        mf_add_operand(joined, piece);
    }
    return size && (form == 1 || mf_choose(gen->choices, 2) || mf_onnx_emit(gen, joined));
}

/* SpaceToDepth, as four strided slices that are joined along the channels. */
static bool space_to_depth(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = floats(gen, 4, 4);
    if (x->type->sizes[2] % 2 || x->type->sizes[3] % 2)
        x = mf_onnx_shaped(gen, x, MF_DIMS(1, mf_gen_between(gen, 1, 3), 2, 4));
    mf_op *joined =
        mf_onnx_with_int(mf_gen_op_of(gen, mf_gen_kind(gen, "Concat"), NULL, 0), "axis", 1);
    mf_dims order = mf_choose(gen->choices, 2) ? mf_dims_range(4) : mf_gen_axes(gen, 4, 4);
    int64_t end = misses(gen) ? 2 : INT64_MAX;
    mf_value *ends = mf_onnx_ints(gen, MF_DIMS(end, end)), *axes = mf_onnx_ints(gen, MF_DIMS(2, 3)),
             *steps = mf_onnx_ints(gen, MF_DIMS(2, 2));
    MF_EACH (i, order) {
        mf_value *starts = mf_onnx_ints(gen, MF_DIMS(order.at[i] / 2, order.at[i] % 2));
        joined = mf_onnx_with_input(gen, joined, i, GEN("Slice", x, starts, ends, axes, steps));
    }
    return mf_onnx_emit(gen, joined);
}

static bool ranged_gather(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = anything(gen, 1);
    int64_t axis = mf_onnx_any_axis(gen, x->type->rank),
            size = x->type->sizes[mf_wrap_axis(axis, x->type->rank)];
    int64_t start = mf_gen_between(gen, misses(gen) ? -size : 0, MF_MAX(size - 1, 0));
    mf_op *range = MF_ONNX_BEGIN(gen, "Range", mf_gen_number(gen, MF_I64, (double)start));
    mf_add_operand(range, mf_gen_fresh(gen, mf_operand_type(range, 0),
                                       MF_WHOLE(MF_MAX(size, 1), MF_MAX(size, 1))));
    mf_add_operand(range, mf_gen_number(gen, MF_I64, (double)mf_gen_between(gen, 1, 2)));
    return mf_onnx_emit(
        gen,
        mf_onnx_with_int(MF_ONNX_BEGIN(gen, "Gather", x, mf_onnx_emit(gen, range)), "axis", axis));
}

/* As exporters spell x.view(x.size(0), x.size(1), -1). */
static bool measured_reshape(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = anything(gen, 2), *shape = GEN("Shape", x);
    mf_op *sizes =
        mf_onnx_with_int(mf_gen_op_of(gen, mf_gen_kind(gen, "Concat"), NULL, 0), "axis", 0);
    mf_dims axes = mf_gen_axes(gen, x->type->rank, (int)mf_gen_between(gen, 1, 2));
    axes = misses(gen) ? axes : mf_dims_range(axes.count);
    MF_EACH (d, axes) {
        mf_value *size = GEN("Gather", shape, mf_gen_number(gen, MF_I64, (double)axes.at[d]));
        sizes = mf_onnx_with_input(gen, sizes, d,
                                   GEN("Unsqueeze", size, mf_onnx_ints(gen, MF_DIMS(0))));
    }
    sizes = mf_onnx_with_input(gen, sizes, axes.count, mf_onnx_ints(gen, MF_DIMS(-1)));
    return GEN("Reshape", x, mf_onnx_emit(gen, sizes));
}

/* The same op twice on one value, which may be merged only if the attributes agree. */
static bool twins(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = floats(gen, 1, 4);
    const char *name = ANY("LeakyRelu", "HardSigmoid", "Softmax", "Transpose", "ReduceSum", "Cast",
                           "CumSum", "ArgMax", "Clip", "Trilu");
    return mf_onnx_then(gen, name, x) && mf_onnx_then(gen, name, x);
}

const mf_idiom mf_onnx_idioms[] = {
    {convolution_block, 14, true},
    {padded_window, 6, true},
    {dense_layer, 14, true},
    {attention, 4, true},
    {layer_norm, 8, true},
    {skip_norm, 4, true},
    {gelu, 6},
    {spelled_activation, 7},
    {clamps, 4},
    {casts, 5},
    {neutral_arithmetic, 6},
    {linear_chain, 4},
    {negated_choice, 3},
    {between_transposes, 14},
    {moves, 7},
    {pieces, 4},
    {space_to_depth, 1},
    {ranged_gather, 2},
    {measured_reshape, 3},
    {twins, 3},
    {0},
};
