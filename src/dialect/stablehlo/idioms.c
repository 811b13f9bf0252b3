/* Runs of ops that frameworks emit together, and that compilers therefore match together. Ops that
 * are drawn one at a time would hardly ever line up so. */
#include "dialect/stablehlo/linear/dot.h"
#include "dialect/stablehlo/movement/slice.h"
#include "dialect/stablehlo/reduction/combiner.h"
#include "ir/clone.h"

static mf_value *number_like(mf_gen *gen, const mf_value *like, double number) {
    return like ? mf_gen_splat(gen, like->type, mf_scalar_of(like->type->element, number)) : NULL;
}

/* Most often the last. */
static int64_t choose_axis(mf_gen *gen, const mf_value *value) {
    return MF_GEN_CHANCE(gen, "hlo.idiom.last_axis", 55)
               ? value->type->rank - 1
               : mf_choose(gen->choices, value->type->rank);
}

static mf_value *reduce_along(mf_gen *gen, const char *name, mf_value *value, int64_t axis) {
    if (!value)
        return NULL;
    mf_element element = value->type->element;
    const mf_op_kind *combiner = mf_gen_kind(gen, name);
    mf_value *init = mf_gen_splat(gen, mf_hlo_scalar_type(gen, element),
                                  mf_hlo_kernel(combiner->def, element)->identity(element));
    mf_op *op = MF_GEN_OP(gen, mf_gen_kind(gen, "reduce"), value, init);
    mf_hlo_add_combiner(op, &combiner, &element, 1);
    mf_set_dims(op, "dimensions", MF_DIMS(axis));
    return mf_gen_emit(gen, op);
}

/* Gives a reduced value the axis back: at once, or by way of a size of 1, as `keepdims` does. */
static mf_value *spread_along(mf_gen *gen, mf_value *reduced, mf_dims shape, int64_t axis) {
    mf_dims kept = mf_dims_others(shape.count, MF_DIMS(axis)), thin = shape;
    if (MF_GEN_CHANCE(gen, "hlo.idiom.direct_broadcast", 50))
        return mf_hlo_broadcast(gen, reduced, kept, shape);
    thin.at[axis] = 1;
    return mf_hlo_broadcast(gen, mf_hlo_broadcast(gen, reduced, kept, thin),
                            mf_dims_range(shape.count), shape);
}

static mf_value *total_along(mf_gen *gen, const char *name, mf_value *value, int64_t axis) {
    return value ? spread_along(gen, reduce_along(gen, name, value, axis), mf_shape_of(value->type),
                                axis)
                 : NULL;
}

static mf_value *softmax_along(mf_gen *gen, mf_value *logits, int64_t axis) {
    mf_value *shifted = MF_GEN(gen, "subtract", logits, total_along(gen, "maximum", logits, axis)),
             *powers = MF_GEN(gen, "exponential", shifted),
             *total = total_along(gen, "add", powers, axis);
    return MF_GEN_CHANCE(gen, "hlo.idiom.plain_softmax", 75)
               ? MF_GEN(gen, "divide", powers, total)
               : MF_GEN(gen, "subtract", shifted, MF_GEN(gen, "log", total));
}

static bool softmax(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *logits = mf_gen_pick(gen, MF_FLOATS, 1, MF_MAX_RANK);
    return softmax_along(gen, logits, choose_axis(gen, logits));
}

static mf_value *mean_along(mf_gen *gen, mf_value *value, int64_t axis) {
    mf_value *total = total_along(gen, "add", value, axis);
    return total ? MF_GEN(gen, "divide", total,
                          number_like(gen, total, (double)value->type->sizes[axis]))
                 : NULL;
}

/* By the root mean square, or by the mean and the variance. */
static bool normalisation(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_gen_pick(gen, MF_FLOATS, 1, MF_MAX_RANK);
    int64_t axis = choose_axis(gen, x);
    if (MF_GEN_CHANCE(gen, "hlo.idiom.centred", 50))
        x = MF_GEN(gen, "subtract", x, mean_along(gen, x, axis));
    mf_value *spread = mean_along(gen, MF_GEN(gen, "multiply", x, x), axis);
    spread = MF_GEN(gen, "add", spread, number_like(gen, spread, 0x1p-10));
    return MF_GEN_CHANCE(gen, "hlo.idiom.rsqrt", 50)
               ? MF_GEN(gen, "multiply", x, MF_GEN(gen, "rsqrt", spread))
               : MF_GEN(gen, "divide", x, MF_GEN(gen, "sqrt", spread));
}

/* Contracts an axis with a matrix of weights, which may stand on either side and either way up. */
static mf_value *project(mf_gen *gen, mf_value *x, int64_t axis) {
    int64_t depth = x->type->sizes[axis],
            lines = MF_MAX(mf_dims_product(mf_shape_of(x->type)) / MF_MAX(depth, 1), depth),
            width = mf_gen_size(gen);
    width = width * lines > gen->config.most_elements ? mf_gen_between(gen, 1, 3) : width;
    int side = MF_GEN_CHANCE(gen, "hlo.idiom.weights_first", 40),
        inner = MF_GEN_CHANCE(gen, "hlo.idiom.transposed", 50);
    mf_value *weights =
        mf_gen_typed(gen, mf_with_shape(gen->arena, x->type,
                                        inner ? MF_DIMS(width, depth) : MF_DIMS(depth, width)));
    mf_dot_dims dims = {0};
    dims.contracting[side] = MF_DIMS(axis);
    dims.contracting[!side] = MF_DIMS(inner);
    return mf_gen_emit(gen, mf_hlo_begin_dot(gen, side ? weights : x, side ? x : weights, &dims));
}

static mf_value *activate(mf_gen *gen, mf_value *x) {
    switch (mf_choose(gen->choices, 6)) {
    case 0: return MF_GEN(gen, "maximum", x, number_like(gen, x, 0));
    case 1:
    case 2: return MF_GEN(gen, "multiply", x, x);
    case 3: return MF_GEN(gen, "abs", x);
    case 4: return MF_GEN(gen, "multiply", x, MF_GEN(gen, "logistic", x));
    default: return x;
    }
}

/* A product, a bias and an activation, and perhaps a loss or a pooling of that. */
static bool dense_layer(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_gen_pick(
        gen, MF_GEN_CHANCE(gen, "hlo.idiom.float_layer", 80) ? MF_FLOATS : MF_NUMBERS, 2, 3);
    mf_dims shape = mf_shape_of(x->type);
    int64_t axis = choose_axis(gen, x);
    /* A batch is longer than its rows are wide. */
    for (int d = 0; d < shape.count && mf_dims_product(shape) > 1000; d++)
        axis = shape.at[d] < shape.at[axis] ? d : axis;
    x = project(gen, x, axis);
    if (!x)
        return false;
    shape = mf_shape_of(x->type);
    axis = choose_axis(gen, x);
    if (MF_GEN_CHANCE(gen, "hlo.idiom.bias", 40)) {
        mf_value *bias =
            mf_gen_typed(gen, mf_with_shape(gen->arena, x->type, MF_DIMS(shape.at[axis])));
        x = MF_GEN(gen, "add", x, mf_hlo_broadcast(gen, bias, MF_DIMS(axis), shape));
    }
    x = activate(gen, x);
    if (x && MF_GEN_CHANCE(gen, "hlo.idiom.pooled", 65)) {
        axis = mf_choose(gen->choices, shape.count);
        reduce_along(gen, MF_GEN_CHANCE(gen, "hlo.idiom.pooled_by_sum", 75) ? "add" : "maximum", x,
                     axis);
    }
    return x;
}

/* Keeps a triangle of a matrix, or its diagonal. */
static mf_value *mask(mf_gen *gen, mf_value *x, double filler) {
    const mf_type *type = mf_with_element(gen->arena, x->type, MF_I32);
    mf_value *rows = mf_hlo_iota(gen, type, type->rank - 2),
             *columns = mf_hlo_iota(gen, type, type->rank - 1);
    if (MF_GEN_CHANCE(gen, "hlo.idiom.shifted_mask", 30))
        rows = MF_GEN(gen, "add", rows, number_like(gen, rows, (double)mf_gen_between(gen, -1, 2)));
    mf_value *kept = mf_hlo_compare(
        gen, MF_GEN_CHANCE(gen, "hlo.idiom.triangle", 70) ? MF_HLO_GE : MF_HLO_EQ, rows, columns);
    return MF_GEN(gen, "select", kept, x, number_like(gen, x, filler));
}

static bool triangle(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mask(gen, mf_gen_pick(gen, MF_NUMBERS, 2, 3), 0);
    if (x && MF_GEN_CHANCE(gen, "hlo.idiom.reduced_triangle", 60))
        reduce_along(gen, "add", x, choose_axis(gen, x));
    return x;
}

static bool attention(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *queries = mf_gen_pick(gen, MF_FLOATS, 2, 4), *keys = mf_gen_typed(gen, queries->type);
    int last = queries->type->rank - 1;
    mf_dot_dims dims = {.batching = {mf_dims_range(last - 1), mf_dims_range(last - 1)},
                        .contracting = {MF_DIMS(last), MF_DIMS(last)}};
    mf_value *scores = mf_gen_emit(gen, mf_hlo_begin_dot(gen, queries, keys, &dims));
    scores = MF_GEN(gen, "multiply", scores, number_like(gen, scores, 0.0625));
    if (scores && MF_GEN_CHANCE(gen, "hlo.idiom.masked_scores", 50))
        scores = mask(gen, scores, -32);
    mf_value *weights = softmax_along(gen, scores, last);
    dims.contracting[1] = MF_DIMS(last - 1);
    return weights && mf_gen_emit(gen, mf_hlo_begin_dot(gen, weights,
                                                        mf_gen_typed(gen, queries->type), &dims));
}

/* Picks an element of each row by a one-hot mask, as a loss and the gradient of a gather do. */
static bool one_hot(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_gen_pick(gen, MF_NUMBERS, 1, 3);
    mf_dims shape = mf_shape_of(x->type);
    int64_t axis = choose_axis(gen, x);
    mf_element element = mf_hlo_index_element(gen);
    mf_value *labels = mf_hlo_indices(
        gen, element, mf_dims_select(shape, mf_dims_others(shape.count, MF_DIMS(axis))),
        shape.at[axis] - 1);
    labels = spread_along(gen, labels, shape, axis);
    mf_value *places = mf_hlo_iota(gen, mf_tensor_type(gen->arena, element, shape), axis),
             *hot = mf_hlo_compare(
                 gen, MF_GEN_CHANCE(gen, "hlo.idiom.one_hot_equal", 70) ? MF_HLO_EQ : MF_HLO_GT,
                 labels, places);
    x = MF_GEN_CHANCE(gen, "hlo.idiom.one_hot_select", 50)
            ? MF_GEN(gen, "select", hot, x, number_like(gen, x, 0))
            : MF_GEN(gen, "multiply", x, mf_hlo_convert(gen, hot, x->type->element));
    return reduce_along(gen, "add", x, axis);
}

static mf_value *piece_of(mf_gen *gen, mf_value *x, int64_t axis, int64_t start, int64_t limit,
                          int64_t stride) {
    mf_dims limits = mf_shape_of(x->type), starts = mf_dims_filled(limits.count, 0),
            strides = mf_dims_filled(limits.count, 1);
    starts.at[axis] = start;
    limits.at[axis] = limit;
    strides.at[axis] = stride;
    return mf_hlo_slice(gen, x, starts, limits, strides);
}

/* Splits a value and joins it again, as a roll or a rotary embedding does. */
static bool split_and_join(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, MF_MAX_RANK), *pieces[2];
    int64_t axis = choose_axis(gen, x), size = x->type->sizes[axis],
            cut = mf_gen_between(gen, 1, size - 1),
            stride = MF_GEN_CHANCE(gen, "hlo.idiom.strided_split", 20) ? 2 : 1;
    int first = MF_GEN_CHANCE(gen, "hlo.idiom.swapped_join", 50);
    pieces[first] = piece_of(gen, x, axis, 0, cut, stride);
    pieces[!first] = piece_of(gen, x, axis, cut, size,
                              MF_GEN_CHANCE(gen, "hlo.idiom.same_stride", 80) ? stride : 2);
    if (MF_GEN_CHANCE(gen, "hlo.idiom.negated_piece", 30))
        pieces[0] = MF_GEN(gen, "negate", pieces[0]);
    mf_op *op = mf_gen_op_of(gen, mf_gen_kind(gen, "concatenate"), pieces, 2);
    if (op)
        mf_set_int(op, "dimension", axis);
    return mf_gen_emit(gen, op);
}

/* The gradient of two slices of one value: each is padded back into its place, and they are added.
 */
static bool slice_gradient(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_gen_pick(gen, MF_NUMBERS, 1, 3), *parts[2];
    mf_dims zeros = mf_dims_filled(x->type->rank, 0), low = zeros, high = zeros, interior = zeros;
    int64_t axis = choose_axis(gen, x), room = mf_gen_between(gen, 1, x->type->sizes[axis] + 1);
    interior.at[axis] = MF_GEN_CHANCE(gen, "hlo.idiom.interior_gradient", 40);
    for (int i = 0; i < 2; i++) {
        low.at[axis] = MF_GEN_CHANCE(gen, "hlo.idiom.padded_to_end", 70)
                           ? i * room
                           : mf_gen_between(gen, 0, room);
        high.at[axis] = room - low.at[axis];
        mf_value *part = i ? mf_gen_typed(gen, x->type) : x;
        parts[i] =
            mf_hlo_pad(gen, part, mf_gen_number(gen, x->type->element, 0), low, high, interior);
    }
    return MF_GEN(gen, "add", parts[0], parts[1]);
}

/* As NumPy has it, a negative index counts from the end. */
static mf_value *wrapped_index(mf_gen *gen, mf_element element, int64_t size) {
    mf_value *index = mf_gen_fresh(gen, mf_hlo_scalar_type(gen, element), MF_WHOLE(-size, size)),
             *negative = mf_hlo_compare(gen, MF_HLO_LT, index, number_like(gen, index, 0)),
             *moved = MF_GEN(gen, "add", index, number_like(gen, index, (double)size));
    return MF_GEN(gen, "select", negative, moved, index);
}

/* Reads a window, computes on it and writes it back, which a compiler wants to do in place. The
 * windows may overlap without being one, and the old contents may be read afterwards. */
static bool update_in_place(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, 3), *starts[MF_MAX_RANK];
    mf_dims shape = mf_shape_of(x->type), sizes = mf_hlo_choose_window(gen, shape);
    mf_element element = mf_hlo_index_element(gen);
    MF_EACH (d, shape)
        starts[d] = MF_GEN_CHANCE(gen, "hlo.idiom.wrapped_index", 12)
                        ? wrapped_index(gen, element, shape.at[d])
                        : mf_hlo_indices(gen, element, MF_SCALAR_SHAPE, shape.at[d] - sizes.at[d]);
    mf_value *window = mf_hlo_dynamic_window(gen, x, NULL, starts, sizes);
    if (!window)
        return false;
    mf_gen_steps(gen, (int)mf_gen_between(gen, 0, 2));
    mf_value *update = mf_gen_outcome(gen, window->type);
    int moved =
        MF_GEN_CHANCE(gen, "hlo.idiom.moved_start", 50) ? mf_choose(gen->choices, shape.count) : -1;
    if (moved >= 0)
        starts[moved] =
            mf_hlo_indices(gen, element, MF_SCALAR_SHAPE, shape.at[moved] - sizes.at[moved]);
    mf_value *updated = mf_hlo_dynamic_window(gen, x, update, starts, sizes);
    if (updated && MF_GEN_CHANCE(gen, "hlo.idiom.read_back", 50)) {
        sizes =
            MF_GEN_CHANCE(gen, "hlo.idiom.read_whole", 50) ? sizes : mf_dims_filled(shape.count, 1);
        x = MF_GEN_CHANCE(gen, "hlo.idiom.read_old", 50) ? x : updated;
        mf_hlo_dynamic_window(gen, x, NULL, starts, sizes);
    }
    return updated;
}

static bool any_row(mf_gen *gen, const char *const *names, int count) {
    return mf_gen_row(gen, mf_gen_kind(gen, names[mf_choose(gen->choices, count)]));
}

/* Ops that only move data, and then one that a compiler may fold them into. */
static bool rearrangement(mf_gen *gen, const mf_op_kind *unused) {
    static const char *const moves[] = {"reshape", "transpose", "broadcast_in_dim", "slice", "pad",
                                        "pad",     "reverse",   "concatenate",      "iota"};
    static const char *const users[] = {
        "reduce",  "dot_general", "reduce_window", "convolution",          "gather",
        "scatter", "slice",       "dynamic_slice", "dynamic_update_slice", "compare"};
    for (int count = (int)mf_gen_between(gen, 1, 3); count > 0; count--)
        any_row(gen, moves, MF_COUNT(moves));
    return any_row(gen, users, MF_COUNT(users));
}

static bool has_one_plain_result(mf_gen *gen, const mf_value *value) {
    return value->op && value->op->results.count == 1 && value->op->operands.count &&
           value->op->block == gen->scope.block && mf_is_plain(value->type);
}

/* An op again, perhaps on another operand, and the two results joined: f(a, c) + f(b, c). */
static bool twins(mf_gen *gen, const mf_op_kind *unused) {
    static const char *const on_bits[] = {"and", "or", "xor"};
    static const char *const on_numbers[] = {"add",    "add",     "subtract", "multiply",
                                             "divide", "maximum", "minimum"};
    mf_value *first = mf_gen_find(gen, has_one_plain_result);
    if (!first)
        return false;
    const mf_op *op = first->op;
    mf_value *operand =
        mf_operand_value(op, mf_choose(gen->choices, MF_MIN(op->operands.count, 2)));
    mf_mapping mapping = {0};
    if (mf_is_plain(operand->type) && MF_GEN_CHANCE(gen, "hlo.idiom.twin_operand", 80))
        mf_map_value(&mapping, operand, mf_gen_typed(gen, operand->type));
    mf_value *second = mf_gen_emit(gen, mf_clone_op(gen->module, op, &mapping));
    mf_mapping_free(&mapping);
    mf_element element = first->type->element;
    bool bits = mf_is_bool(element) ||
                (mf_is_integer(element) && MF_GEN_CHANCE(gen, "hlo.idiom.twin_bits", 20));
    const char *name =
        bits ? MF_CHOOSE_FROM(gen->choices, on_bits) : MF_CHOOSE_FROM(gen->choices, on_numbers);
    return MF_GEN(gen, name, first, second);
}

const mf_idiom mf_hlo_idioms[] = {{rearrangement, 30},   {twins, 14},
                                  {update_in_place, 10}, {split_and_join, 5},
                                  {slice_gradient, 4},   {one_hot, 4},
                                  {triangle, 3},         {dense_layer, 8, true},
                                  {softmax, 2, true},    {normalisation, 2, true},
                                  {attention, 2, true},  {NULL}};
