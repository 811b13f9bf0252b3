#include "oracles/run/trials.h"

#include "gen/data.h"

/* Samples come in this order: small numbers, then landmarks in every combination, then a blend. */
enum { SMALL_SAMPLES = 24, LANDMARK_SAMPLES = MF_LANDMARKS * MF_LANDMARKS * MF_LANDMARKS };

typedef enum { INDICES, SMALL, POSITIVE, LANDMARKS, BLEND } style;

static int64_t bits_of(const mf_type *declared) {
    const mf_type *type = declared->contents ? declared->contents : declared;
    return mf_is_plain(type)
               ? mf_size_multiply(mf_dims_product(mf_shape_of(type)),
                                  (int64_t)type->element.bits * mf_parts(type->element))
               : MF_HUGE;
}

mf_trials mf_plan_trials(const mf_op *function, uint64_t seed) {
    mf_trials trials = {function, seed};
    int64_t bits = 0;
    MF_EACH (i, mf_signature(function)->inputs)
        bits = mf_size_add(bits, bits_of(mf_signature(function)->inputs.items[i]));
    trials.bits = (int)MF_MIN(bits, MF_MOST_EXHAUSTED_BITS + 1);
    mf_hint_at_constants(&trials, function);
    return trials;
}

void mf_hint_at_constants(mf_trials *trials, const mf_op *function) {
    MF_WALK (op, function) {
        const mf_attr *value = mf_has_trait(op, MF_CONSTANT) ? mf_attr_of(op, "value") : NULL;
        mf_tensor *number = !value                          ? NULL
                            : value->kind == MF_ATTR_DENSE  ? mf_retain(value->tensor)
                            : value->kind == MF_ATTR_NUMBER ? mf_attr_tensor(value)
                                                            : NULL;
        if (number && number->count) {
            mf_datum hint = {MF_SORT_NUMBER, .is_real = mf_is_inexact(number->element)};
            if (hint.is_real)
                hint.real = mf_get(number, 0).f;
            else
                hint.integer = mf_get(number, 0).i;
            mf_add_hint(&trials->hints, hint);
        }
        mf_release(number);
    }
}

void mf_plan_sizes(mf_trials *trials, const mf_op *after, const mf_limits *limits) {
    mf_thresholds thresholds = {0};
    mf_note_function_thresholds(&thresholds, after);
    mf_note_function_thresholds(&thresholds, trials->function);
    mf_plan_sizings(trials->function, thresholds, limits, &trials->sizings);
    /* An index may be a size too. */
    MF_EACH (i, mf_signature(trials->function)->inputs) {
        if (mf_signature(trials->function)->inputs.items[i]->element.kind != MF_KIND_INDEX)
            continue;
        MF_EACH (t, thresholds)
            mf_add_hint(&trials->hints,
                        (mf_datum){MF_SORT_NUMBER, .integer = 2 * thresholds.at[t]});
        break;
    }
}

typedef struct {
    const mf_hints *hints;
    mf_choices *choices;
    style style;
    uint64_t digits; /* of the input's number, that no lane has used yet */
    mf_element last_element;
    mf_scalar last;
} source;

static mf_scalar next_scalar(source *from, mf_element element) {
    mf_choices *choices = from->choices;
    if (from->style == LANDMARKS) {
        int landmark = (int)(from->digits % MF_LANDMARKS);
        from->digits /= MF_LANDMARKS;
        return mf_landmark(element, landmark);
    }
    if (from->style == POSITIVE && element.kind != MF_KIND_INDEX && !mf_is_bool(element))
        return mf_choose_scalar(choices, element, MF_WHOLE(1, 6));
    /* Equal operands are a boundary too. */
    if (from->style == BLEND && mf_same_element(element, from->last_element) &&
        mf_chance(choices, 10))
        return from->last;
    if (from->style == BLEND && mf_chance(choices, 80))
        return mf_sample(choices, element, from->hints);
    return mf_choose_scalar(choices, element,
                            (from->style == INDICES || from->style == POSITIVE) &&
                                    element.kind == MF_KIND_INDEX
                                ? MF_WHOLE(0, 2)
                                : MF_STYLE(SMALL));
}

static mf_tensor *sample_tensor(void *context, mf_element element, mf_dims shape) {
    source *from = context;
    mf_tensor *tensor = mf_tensor_new(element, shape);
    for (int64_t lane = 0; lane < mf_lanes(tensor); lane++) {
        from->last = next_scalar(from, mf_part_element(element));
        from->last_element = mf_part_element(element);
        mf_set(tensor, lane, from->last);
    }
    return tensor;
}

static style any_style(mf_choices *choices) {
    static const style styles[] = {INDICES, SMALL, BLEND, BLEND, BLEND, BLEND};
    return MF_CHOOSE_FROM(choices, styles);
}

static bool takes_scalars(const mf_op *function) {
    MF_EACH (i, mf_signature(function)->inputs) {
        const mf_type *type = mf_signature(function)->inputs.items[i];
        if (type->rank != 0 || !mf_is_plain(type))
            return false;
    }
    return true;
}

mf_status mf_sampled_inputs(const mf_trials *trials, int64_t number, const mf_limits *limits,
                            mf_tensors *inputs, mf_error *error) {
    mf_choices choices = mf_choices_from_seed(trials->seed, (uint64_t)number);
    source from = {&trials->hints, &choices, any_style(&choices)};
    int64_t dynamic_size = mf_chance(&choices, 60) ? 3 : mf_choose(&choices, 9),
            landmark = number - SMALL_SAMPLES;
    int arguments = mf_signature(trials->function)->inputs.count;
    if (landmark < 0) {
        from.style = number % 2 ? SMALL : INDICES;
    } else if (landmark < (arguments < 3 ? 1 << 3 * arguments : LANDMARK_SAMPLES) &&
               takes_scalars(trials->function)) {
        from.style = LANDMARKS;
        from.digits = (uint64_t)landmark | mf_choose_bits(&choices) * LANDMARK_SAMPLES;
    }
    return mf_make_inputs(trials->function, &(mf_input_maker){sample_tensor, &from, {dynamic_size}},
                          limits, inputs, error);
}

mf_status mf_sized_inputs(const mf_trials *trials, int64_t number, const mf_limits *limits,
                          mf_tensors *inputs, mf_error *error) {
    mf_choices choices = mf_choices_from_seed(trials->seed, (uint64_t)number);
    /* Among many elements, one would always be a zero divisor or a negative shift. */
    source from = {&trials->hints, &choices, mf_chance(&choices, 50) ? POSITIVE : INDICES};
    return mf_make_inputs(trials->function,
                          &(mf_input_maker){sample_tensor, &from, trials->sizings.at[number]},
                          limits, inputs, error);
}

mf_status mf_fitted_inputs(const mf_trials *trials, int64_t number, const mf_limits *limits,
                           mf_tensors *inputs, mf_error *error) {
    mf_choices choices = mf_choices_from_seed(trials->seed, (uint64_t)number);
    source from = {&trials->hints, &choices, number < 2 ? POSITIVE : any_style(&choices)};
    return mf_make_fitted_inputs(trials->function, &trials->fits.at[number % trials->fits.count],
                                 sample_tensor, &from, limits, inputs, error);
}

static mf_tensor *count_tensor(void *context, mf_element element, mf_dims shape) {
    uint64_t *digits = context;
    mf_tensor *tensor = mf_tensor_new(element, shape);
    for (int64_t lane = 0; lane < mf_lanes(tensor); lane++, *digits >>= element.bits)
        mf_set(tensor, lane, mf_nth_value(mf_part_element(element), *digits));
    return tensor;
}

mf_status mf_nth_inputs(const mf_trials *trials, int64_t number, const mf_limits *limits,
                        mf_tensors *inputs, mf_error *error) {
    uint64_t digits = (uint64_t)number;
    return mf_make_inputs(trials->function, &(mf_input_maker){count_tensor, &digits}, limits,
                          inputs, error);
}

static mf_tensor *answer(const void *context, mf_choices *choices, mf_element element,
                         mf_dims shape) {
    const mf_trials *trials = context;
    static const mf_hints none;
    return sample_tensor(&(source){trials ? &trials->hints : &none, choices, any_style(choices)},
                         element, shape);
}

mf_world mf_trial_world(const mf_trials *trials, int64_t number) {
    return (mf_world){mf_hash_number((uint64_t)number, trials ? trials->seed : 0), answer, trials};
}
