/* Layers that carry a state along a sequence. */
#include "dialect/onnx/nn/nn.h"

#define DIRECTIONS MF_WORDS("forward", "reverse", "bidirectional")
enum { FORWARD, REVERSE, BOTH };
enum { PLAIN = 1, GATED = 3, LONG_SHORT = 4 }; /* a row's variant: how many gates it has */
enum { INPUT, WEIGHTS, RECURRENCE, BIAS, LENGTHS, FIRST_HIDDEN, FIRST_CELL, PEEPHOLES };

static int count_directions(const mf_op *op) {
    return mf_onnx_choice(op, "direction", DIRECTIONS) == BOTH ? 2 : 1;
}

/* Of an input or a state, with its batch second. */
static mf_dims state_order(const mf_op *op) {
    return mf_int_of(op, "layout") ? MF_DIMS(1, 0, 2) : MF_DIMS(0, 1, 2);
}

static mf_dims output_order(const mf_op *op) {
    return mf_int_of(op, "layout") ? MF_DIMS(2, 0, 1, 3) : mf_dims_range(4);
}

static mf_status infer_recurrent(mf_inference *in) {
    const mf_op *op = in->op;
    MF_ONNX_REQUIRE_CHOICE(in, "direction", DIRECTIONS);
    MF_REQUIRE_RANK(in, INPUT, 3, 3);
    MF_REQUIRE_RANK(in, RECURRENCE, 3, 3);
    mf_dims x = mf_dims_select(mf_in_shape(in, INPUT), state_order(op));
    int64_t ways = count_directions(op), size = mf_in(in, RECURRENCE)->sizes[2],
            gates = mf_dynamic_multiply(size, op->def->variant);
    MF_REQUIRE(in,
               !mf_attr_of(op, "hidden_size") ||
                   mf_sizes_compatible(size, mf_int_of(op, "hidden_size")),
               "has a hidden_size that is not its weights'");
    mf_dims state = mf_dims_select(MF_DIMS(ways, x.at[1], size), state_order(op));
    const mf_dims shapes[] = {[WEIGHTS] = MF_DIMS(ways, gates, x.at[2]),
                              [RECURRENCE] = MF_DIMS(ways, gates, size),
                              [BIAS] = MF_DIMS(ways, mf_dynamic_multiply(gates, 2)),
                              [LENGTHS] = MF_DIMS(x.at[1]),
                              [FIRST_HIDDEN] = state,
                              [FIRST_CELL] = state,
                              [PEEPHOLES] = MF_DIMS(ways, mf_dynamic_multiply(size, 3))};
    for (int i = WEIGHTS; i <= PEEPHOLES; i++)
        MF_TRY(mf_onnx_require_shape(in, i, shapes[i]));
    MF_TRY(
        mf_onnx_give(in, mf_dims_select(MF_DIMS(x.at[0], ways, x.at[1], size), output_order(op))));
    MF_TRY(mf_onnx_give(in, state));
    return mf_onnx_give(in, state);
}

/* One direction of a layer. Its matrices are ready to be multiplied from the left. */
typedef struct {
    struct {
        const char *name;
        double parameters[2];
    } activations[3];
    int64_t size;
    mf_term recurrence, bias, peepholes, state[2];
} layer;

static double listed_float(const mf_op *op, const char *name, int index) {
    const mf_attr *list = mf_attr_of(op, name);
    if (!list || list->kind != MF_ATTR_LIST || index >= list->count)
        return NAN;
    return mf_scalar_number(
        list->element,
        mf_attr_scalar(&(mf_attr){MF_ATTR_NUMBER, list->element, .bits = list->entries[index]}));
}

/* The lists of parameters are used up in order, by the activations that take any. */
static mf_status read_activations(mf_step *s, int way, layer *each) {
    const mf_attr *names = mf_attr_of(s->op, "activations");
    int count = MF_MAX(s->op->def->variant - 1, 1), used[2] = {0};
    MF_CHECK(s, !names || (names->kind == MF_ATTR_ARRAY && names->items.count >= (way + 1) * count),
             "has too few activations");
    for (int i = 0; i < (way + 1) * count; i++) {
        const mf_attr *named = names ? names->items.items[i] : NULL;
        const char *name = !named ? (count > 1 && i % count == 0 ? "Sigmoid" : "Tanh")
                           : named->kind == MF_ATTR_STRING ? named->text.start
                                                           : "";
        if (mf_onnx_count_parameters(name) < 0)
            return mf_unsupported(s, "this activation");
        each->activations[i % count].name = name;
        for (int p = 0; p < 2; p++)
            each->activations[i % count].parameters[p] =
                p < mf_onnx_count_parameters(name)
                    ? listed_float(s->op, p ? "activation_beta" : "activation_alpha", used[p]++)
                    : NAN;
    }
    return MF_OK;
}

/* ONNX defines these layers' Tanh as a quotient of exponentials, which is 2 sigmoid(2x) - 1. */
static mf_term unclipped(mf_step *s, const layer *each, int which, mf_term x) {
    const double *parameters = each->activations[which].parameters;
    const char *name = each->activations[which].name;
    mf_term y = mf_onnx_activate(s, name, x, parameters[0], parameters[1]);
    if (mf_streq(name, "Tanh") && mf_is_relaxed(s->numerics->latitude))
        y = mf_either(s, y,
                      shifted(s, scaled(s, apply(s, &mf_kernel_logistic, scaled(s, x, 2)), 2), -1));
    return mf_open_nan(s, y);
}

static mf_term activated(mf_step *s, const layer *each, int which, mf_term x) {
    double clip = mf_float_of(s->op, "clip", INFINITY);
    return unclipped(s, each, which, isinf(clip) ? x : clamped(s, x, -clip, clip));
}

static mf_term gate(mf_step *s, const layer *each, mf_term all, int which) {
    return mf_onnx_part(s, all, all->shape.count - 1, which * each->size, each->size);
}

static mf_term complement(mf_step *s, mf_term x) {
    return minus(s, number(s, x, 1), x);
}

static mf_status step_gated(mf_step *s, const layer *each, mf_term given, mf_term recalled,
                            mf_term *hidden) {
    mf_term sums = plus(s, given, recalled), update = activated(s, each, 0, gate(s, each, sums, 0));
    mf_term reset = activated(s, each, 0, gate(s, each, sums, 1)),
            past = times(s, reset, gate(s, each, recalled, 2));
    if (!mf_int_of(s->op, "linear_before_reset")) {
        MF_TRY(
            mf_onnx_matmul(s, times(s, reset, *hidden), gate(s, each, each->recurrence, 2), &past));
        past = plus(s, past, gate(s, each, each->bias, 2));
    }
    mf_term fresh = activated(s, each, 1, plus(s, gate(s, each, given, 2), past));
    *hidden = plus(s, times(s, complement(s, update), fresh), times(s, update, *hidden));
    return MF_OK;
}

static mf_term peeping_gate(mf_step *s, const layer *each, mf_term sums, int which, mf_term cell) {
    mf_term x = gate(s, each, sums, which);
    return activated(
        s, each, 0,
        each->peepholes ? plus(s, x, times(s, gate(s, each, each->peepholes, which), cell)) : x);
}

/* Engines differ on whether the cell is clipped on its way out. */
static void step_long_short(mf_step *s, const layer *each, mf_term sums, mf_term state[2]) {
    mf_term input = peeping_gate(s, each, sums, 0, state[1]);
    mf_term forget = mf_int_of(s->op, "input_forget") ? complement(s, input)
                                                      : peeping_gate(s, each, sums, 2, state[1]);
    state[1] = plus(s, times(s, forget, state[1]),
                    times(s, input, activated(s, each, 1, gate(s, each, sums, 3))));
    state[0] =
        times(s, peeping_gate(s, each, sums, 1, state[1]),
              mf_either(s, activated(s, each, 2, state[1]), unclipped(s, each, 2, state[1])));
}

/* An operand's part for one direction; NULL if it is left out. */
static mf_term for_way(mf_step *s, int operand, int way) {
    mf_term x = mf_onnx_optional(s, operand);
    if (x && (operand == FIRST_HIDDEN || operand == FIRST_CELL))
        x = transposed(s, x, state_order(s->op));
    return x ? reshaped(s, mf_onnx_part(s, x, 0, way, 1), mf_dims_part(x->shape, 1, x->shape.count))
             : NULL;
}

static mf_status advance(mf_step *s, layer *each, mf_term given, int64_t time, mf_term *output) {
    mf_term next[] = {each->state[0], each->state[1]}, recalled,
            lengths = mf_onnx_optional(s, LENGTHS);
    MF_TRY(mf_onnx_matmul(s, next[0], each->recurrence, &recalled));
    recalled = plus(s, recalled, each->bias);
    if (s->op->def->variant == GATED)
        MF_TRY(step_gated(s, each, given, recalled, &next[0]));
    else if (s->op->def->variant == LONG_SHORT)
        step_long_short(s, each, plus(s, given, recalled), next);
    else
        next[0] = activated(s, each, 0, plus(s, given, recalled));
    mf_term ended =
        lengths ? mf_along(s, stands(s, lengths, MF_LESS | MF_EQUAL, (double)time), 0, 2) : NULL;
    for (int i = 0; i < 2; i++)
        each->state[i] = ended ? mf_selected(s, ended, each->state[i], next[i]) : next[i];
    *output = ended ? mf_open_where(s, ended, next[0],
                                    "ONNX does not say what follows the end of a sequence")
                    : next[0];
    return MF_OK;
}

static mf_status run_way(mf_step *s, int way, mf_tensor *const results[3]) {
    mf_term x = transposed(s, mf_arg(s, INPUT), state_order(s->op)), biases = for_way(s, BIAS, way),
            given;
    mf_dims state = mf_dims_part(results[1]->shape, 1, 3);
    layer each = {.size = state.at[1],
                  transposed(s, for_way(s, RECURRENCE, way), MF_DIMS(1, 0)),
                  .peepholes = for_way(s, PEEPHOLES, way)};
    int64_t width = each.recurrence->shape.at[1], steps = x->shape.at[0];
    MF_TRY(read_activations(s, way, &each));
    biases = biases ? biases : zeros(s, x->element, MF_DIMS(2 * width));
    each.bias = mf_onnx_part(s, biases, 0, width, width);
    MF_TRY(mf_afford(s->frame, s->op, x->element, MF_DIMS(steps, state.at[0], width)));
    MF_TRY(mf_onnx_matmul(s, x, transposed(s, for_way(s, WEIGHTS, way), MF_DIMS(1, 0)), &given));
    given = plus(s, given, mf_onnx_part(s, biases, 0, 0, width));
    for (int i = 0; i < 2; i++)
        each.state[i] = mf_onnx_has(s->op, FIRST_HIDDEN + i) ? for_way(s, FIRST_HIDDEN + i, way)
                                                             : zeros(s, x->element, state);
    bool backwards = way || mf_onnx_choice(s->op, "direction", DIRECTIONS) == REVERSE;
    for (int64_t i = 0, first = s->temporaries.count; i < steps; i++) {
        int64_t time = backwards ? steps - 1 - i : i;
        mf_term output;
        MF_TRY(mf_count_step(s->frame, s->op));
        MF_TRY(advance(s, &each,
                       reshaped(s, mf_onnx_part(s, given, 0, time, 1), MF_DIMS(state.at[0], width)),
                       time, &output));
        mf_update_slice(results[0], reshaped(s, output, mf_dims_join(MF_DIMS(1, 1), state)),
                        MF_DIMS(time, way, 0, 0));
        mf_onnx_keep_only(s, (int)first, each.state, 2);
    }
    for (int i = 0; i < 2; i++)
        mf_update_slice(results[1 + i], reshaped(s, each.state[i], mf_dims_join(MF_DIMS(1), state)),
                        MF_DIMS(way, 0, 0));
    return MF_OK;
}

static mf_status compute_recurrent(mf_step *s) {
    mf_dims shape = mf_dims_select(mf_out_shape(s, 0), mf_dims_inverse(output_order(s->op)));
    mf_term lengths = mf_onnx_optional(s, LENGTHS);
    if (lengths)
        MF_TRY(mf_require_exact_ints(s, LENGTHS));
    for (int64_t i = 0; lengths && i < lengths->count; i++)
        MF_CHECK(s, mf_get_index(lengths, i) > 0 && mf_get_index(lengths, i) <= shape.at[0],
                 "has a length out of range");
    MF_CHECK(s, shape.at[0], "has an empty sequence");
    mf_tensor *results[3];
    for (int i = 0; i < 3; i++)
        results[i] =
            mf_keep(s, mf_tensor_new(mf_arg(s, INPUT)->element, mf_dims_part(shape, i > 0, 4)));
    for (int way = 0; way < shape.at[1]; way++)
        MF_TRY(run_way(s, way, results));
    for (int i = 0; i < 3; i++)
        mf_out_new(s, mf_transpose(results[i], (i ? state_order : output_order)(s->op)));
    return MF_OK;
}

static bool generate_recurrent(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 3, 3);
    mf_op *op =
        mf_onnx_with_text(MF_GEN_OP(gen, kind, x), "direction", mf_onnx_any_word(gen, DIRECTIONS));
    int variant = kind->def->variant;
    int64_t size = mf_gen_between(gen, 1, 3), ways = count_directions(op), gates = size * variant;
    mf_dims state = MF_DIMS(ways, x->type->sizes[1], size);
    const mf_dims shapes[] = {[WEIGHTS] = MF_DIMS(ways, gates, x->type->sizes[2]),
                              [RECURRENCE] = MF_DIMS(ways, gates, size),
                              [BIAS] = MF_DIMS(ways, 2 * gates),
                              [FIRST_HIDDEN] = state,
                              [FIRST_CELL] = state,
                              [PEEPHOLES] = MF_DIMS(ways, 3 * size)};
    for (int i = WEIGHTS; i <= (variant == LONG_SHORT ? PEEPHOLES : FIRST_HIDDEN); i++)
        if (i < BIAS || (i != LENGTHS && MF_GEN_CHANCE(gen, "onnx.recurrent.input", 50)))
            op = mf_onnx_with_input(gen, op, i,
                                    mf_onnx_weights_from(gen, x, shapes[i], MF_BETWEEN(-0.5, 0.5)));
    if (variant == GATED)
        mf_onnx_with_int(op, "linear_before_reset", mf_choose(gen->choices, 2));
    return mf_dims_product(mf_onnx_shape(x)) &&
           mf_onnx_emit_many(gen, mf_onnx_with_int(op, "hidden_size", size),
                             variant == LONG_SHORT ? 3 : 2);
}

#define RECURRENT(name, signature, variant_, ...)                                                  \
    {                                                                                              \
        MF_ONNX_OP(name, 3, MF_MANY, MF_VARIADIC | MF_MAY_BE_UNDEFINED, signature,                 \
                   infer_recurrent, compute_recurrent, MF_FLOATS, .variant = (variant_)),          \
            .attrs = MF_ATTRS(MF_ONNX_ANY("activation_alpha"), MF_ONNX_ANY("activation_beta"),     \
                              MF_ONNX_ANY("activations"), MF_ONNX_FLOAT("clip"),                   \
                              MF_ONNX_TEXT("direction"), MF_ONNX_INT("hidden_size", 0),            \
                              MF_ONNX_INT("layout", 0), __VA_ARGS__),                              \
            MF_ONNX_MADE_BY(generate_recurrent, 0.5)                                               \
    }

const mf_op_def mf_onnx_recurrent_ops[] = {
    RECURRENT("RNN", "T T T T =i32 T > T T", PLAIN, {0}),
    RECURRENT("GRU", "T T T T =i32 T > T T", GATED, MF_ONNX_INT("linear_before_reset", 0)),
    RECURRENT("LSTM", "T T T T =i32 T T T > T T T", LONG_SHORT, MF_ONNX_INT("input_forget", 0)),
    {0},
};
