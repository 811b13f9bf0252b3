/* Tries a rule over elementwise ops on each typing. A constant is the same in every element, so
 * each choice of constants is a program of its own; but many inputs go through it at once, as the
 * elements of a vector. A scalar twin takes over where one undefined element spoils the vector. */
#include "oracles/rules/program.h"
#include "oracles/run/samples.h"

enum { MOST_TYPINGS = 3000, MANY_TYPINGS = 100, LANES = 128, MOST_SETTING_BITS = 8 };
/* A run on scalars costs about as much as this many lanes. */
enum { SCALAR_COST = 8, TRIES_PER_SETTING = 24, POISONED_RUNS = 4 };

/* How much is spent on one typing. */
typedef struct {
    int exhaustive_bits; /* constants and inputs with no more than this are all tried */
    int settings, lanes; /* otherwise, how many choices of constants, and of inputs over them all */
    int poisoned;        /* how many choices of constants are also tried on poison */
} effort;

static const effort thorough = {12, 48, 3072, 4}, brief = {6, 4, 96, 0};

typedef struct {
    mf_trial *trial;
    mf_program scalar, vector;
    const mf_dims *own_shape; /* that the rule asks for, or NULL */
    mf_element elements[MF_MOST_NODES];
    mf_element inputs[MF_MOST_NODES];
    int input_count, input_bits, setting_bits;
    bool exhaustive;
    mf_hints hints;
} typing;

static int total_bits(const mf_element *elements, int count) {
    int bits = 0;
    for (int i = 0; i < count; i++)
        bits += elements[i].bits * mf_parts(elements[i]);
    return bits;
}

/* Tuple `number` of them all; or of the landmarks, or a sample when those are past. */
static void choose_tuple(typing *t, const mf_element *elements, int count, bool all, int64_t number,
                         int64_t landmarks, mf_scalar *values) {
    int hints = t->hints.count;
    bool plain = number < landmarks;
    for (int i = 0; i < count; i++) {
        mf_element part = mf_part_element(elements[i]);
        values[i] = all     ? mf_nth_value(part, (uint64_t)number)
                    : plain ? mf_landmark(part, (int)(number % MF_LANDMARKS))
                            : mf_sample(&t->trial->choices, part, &t->hints);
        number = all ? number >> part.bits : number / MF_LANDMARKS;
        if (!all && !plain && i + 1 < count)
            mf_add_hint(&t->hints, mf_scalar_term(part, values[i]));
    }
    t->hints.count = hints;
}

static int64_t landmark_tuples(int count) {
    return count > 3 ? 0 : INT64_C(1) << (3 * count);
}

static mf_tensors choose_inputs(typing *t, int64_t first, int lanes, int64_t landmarks) {
    mf_tensors inputs = {0};
    mf_scalar values[MF_MOST_NODES];
    for (int i = 0; i < t->input_count; i++)
        mf_push(&inputs, mf_tensor_new(t->inputs[i], MF_DIMS(lanes)));
    for (int64_t lane = 0; lane < lanes; lane++) {
        choose_tuple(t, t->inputs, t->input_count, t->exhaustive, first + lane, landmarks, values);
        MF_EACH (i, inputs) {
            int parts = mf_parts(t->inputs[i]);
            mf_set(inputs.items[i], lane * parts, values[i]);
            if (parts > 1)
                mf_set(inputs.items[i], lane * parts + 1,
                       mf_sample(&t->trial->choices, mf_part_element(t->inputs[i]), &t->hints));
        }
    }
    return inputs;
}

/* With input `poisoned` poison, unless that is -1. */
static bool try_lane(typing *t, const mf_tensors *inputs, int64_t lane, int poisoned) {
    mf_tensors scalars = {0};
    MF_EACH (i, *inputs) {
        mf_cell cell;
        mf_tensor *scalar =
            mf_tensor_new(t->inputs[i], t->own_shape ? *t->own_shape : MF_SCALAR_SHAPE);
        mf_read_cell(inputs->items[i], lane, &cell);
        if (i == poisoned)
            cell.bound[0] = cell.bound[1] = mf_undefined(
                &(mf_numerics){MF_STRICT, t->scalar.sides.before, true}, "it is given so");
        for (int64_t j = 0; j < scalar->count; j++)
            mf_write_cell(scalar, j, &cell);
        mf_push(&scalars, scalar);
    }
    bool holds = mf_compare_sides(t->trial, &t->scalar.sides, &scalars) != MF_SIDES_DIFFER;
    mf_tensors_free(&scalars);
    return holds;
}

static bool rewrite_vector(typing *t, const mf_scalar *settings, int lanes) {
    if (t->own_shape || lanes <= SCALAR_COST / 2)
        return false;
    if (!t->vector.sides.before &&
        !mf_build_program(&t->vector, t->trial, t->elements, &MF_DIMS(lanes)))
        mf_sides_free(&t->vector.sides);
    return t->vector.sides.before && mf_rewrite_program(&t->vector, t->trial, settings);
}

/* A difference in a vector is sought again among scalars, to be shown at its smallest. */
static bool try_inputs(typing *t, const mf_scalar *settings, int64_t count, int64_t landmarks) {
    int lanes = (int)MF_MIN(count, LANES);
    bool vectors = rewrite_vector(t, settings, lanes), holds = true;
    for (int64_t first = 0, spent = 0; holds && (t->exhaustive ? first : spent) < count;
         first += lanes) {
        mf_tensors inputs = choose_inputs(t, first, lanes, landmarks);
        mf_comparison whole =
            vectors ? mf_compare_sides(t->trial, &t->vector.sides, &inputs) : MF_SIDES_UNDEFINED;
        for (int64_t lane = 0; whole != MF_SIDES_AGREE && lane < lanes && holds; lane++)
            holds = try_lane(t, &inputs, lane, -1);
        holds &= whole != MF_SIDES_DIFFER;
        spent += whole == MF_SIDES_AGREE ? lanes : SCALAR_COST * lanes;
        t->trial->report->inputs += lanes;
        mf_tensors_free(&inputs);
    }
    return holds;
}

static bool try_poison(typing *t) {
    int others = t->input_count - 1;
    int runs = !others                               ? 1
               : t->exhaustive && t->input_bits <= 4 ? 1 << t->input_bits
                                                     : POISONED_RUNS;
    mf_tensors inputs = choose_inputs(t, 0, runs, 0);
    bool holds = true;
    for (int lane = 0; lane < runs; lane++)
        for (int i = 0; i < t->input_count && holds; i++)
            holds = try_lane(t, &inputs, lane, i);
    mf_tensors_free(&inputs);
    return holds;
}

static bool try_setting(typing *t, const mf_scalar *settings, const effort *spend, int number) {
    int hints = t->hints.count, count = t->scalar.setting_count;
    for (int i = 0; i < count; i++)
        mf_add_hint(&t->hints, mf_scalar_term(t->scalar.settings[i], settings[i]));
    int64_t lanes = t->exhaustive     ? INT64_C(1) << t->input_bits
                    : !t->input_count ? 1
                    : count           ? spend->lanes / spend->settings
                                      : spend->lanes;
    int64_t landmarks = landmark_tuples(t->input_count);
    bool holds = try_inputs(t, settings, lanes, landmarks <= lanes / 2 ? landmarks : 0);
    bool poisons = t->trial->rule->match.items[0]->kind->dialect->has_poison;
    if (holds && poisons && (number < spend->poisoned || t->input_bits + t->setting_bits <= 6))
        holds = try_poison(t);
    t->hints.count = hints;
    return holds;
}

/* Returns how many choices of constants made the rule fire. */
static int try_settings(typing *t, const effort *spend) {
    int count = t->scalar.setting_count, fired = 0;
    bool all = t->exhaustive || t->setting_bits <= 4;
    int64_t tries =
        all ? INT64_C(1) << t->setting_bits : (int64_t)TRIES_PER_SETTING * spend->settings;
    for (int64_t i = 0; i < tries && (all || fired < spend->settings); i++) {
        mf_scalar settings[MF_MOST_SETTINGS];
        choose_tuple(t, t->scalar.settings, count, all, i,
                     count == 1 && spend == &thorough ? MF_LANDMARKS : 0, settings);
        if (mf_rewrite_program(&t->scalar, t->trial, settings) &&
            !try_setting(t, settings, spend, fired++))
            break;
    }
    return fired;
}

static void try_typing(typing *t, bool one_of_many) {
    mf_values arguments = mf_body(t->scalar.sides.before, 0)->arguments;
    int widest = 0;
    bool common = true, integers = true;
    t->input_count = arguments.count;
    MF_EACH (i, arguments)
        t->inputs[i] = arguments.items[i]->type->element;
    MF_EACH (i, t->trial->rule->match) {
        common &= mf_is_common_element(t->elements[i]);
        integers &= mf_is_integer(t->elements[i]);
        widest = MF_MAX(widest, t->elements[i].bits);
    }
    t->input_bits = total_bits(t->inputs, t->input_count);
    t->setting_bits = total_bits(t->scalar.settings, t->scalar.setting_count);
    const effort *spend = common && (!one_of_many || widest <= 4) ? &thorough : &brief;
    /* Bytes are worth more: they are the narrowest integers that real programs have. */
    int most = spend == &thorough && integers && widest == 8 ? 16 : spend->exhaustive_bits;
    t->exhaustive = t->input_bits + t->setting_bits <= most && t->setting_bits <= MOST_SETTING_BITS;
    if (try_settings(t, spend)) {
        t->trial->report->typings++;
        t->trial->report->exhausted += t->exhaustive;
        t->trial->sampled |= !t->exhaustive;
    }
}

static void find_own_shape(typing *t, mf_dims *shape) {
    MF_EACH (i, t->trial->rule->match) {
        const mf_expr *type = t->trial->rule->match.items[i]->type.expr;
        if (type && type->form == MF_EXPR_LITERAL && type->literal.type &&
            mf_is_plain(type->literal.type) &&
            mf_dims_product(mf_shape_of(type->literal.type)) <= LANES) {
            *shape = mf_shape_of(type->literal.type);
            t->own_shape = shape;
        }
    }
}

void mf_try_elementwise(mf_trial *trial) {
    mf_typings typings;
    mf_dims shape;
    typing *t = mf_alloc(1, sizeof *t);
    t->trial = trial;
    mf_add_rule_hints(&t->hints, trial->rule);
    find_own_shape(t, &shape);
    mf_find_typings(trial->registry, trial->rule, &typings);
    bool all = typings.count <= MOST_TYPINGS;
    trial->sampled |= !all || !typings.complete;
    for (int64_t i = 0; i < MF_MIN(typings.count, MOST_TYPINGS) && !trial->report->counterexample;
         i++) {
        mf_nth_typing(&typings, all ? i : mf_choose_between(&trial->choices, 0, typings.count - 1),
                      t->elements);
        if (mf_build_program(&t->scalar, trial, t->elements, t->own_shape))
            try_typing(t, typings.count > MANY_TYPINGS);
        mf_sides_free(&t->scalar.sides);
        mf_sides_free(&t->vector.sides);
    }
    mf_typings_free(&typings);
    free(t);
}
