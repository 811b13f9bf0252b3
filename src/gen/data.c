#include "gen/data.h"

static mf_scalar small_number(mf_choices *choices, mf_element element) {
    return mf_scalar_of(element,
                        (double)mf_choose_between(choices, mf_is_unsigned(element) ? 0 : -5, 6));
}

static mf_scalar integer_boundary(mf_choices *choices, mf_element element) {
    uint64_t power = UINT64_C(1) << mf_choose(choices, element.bits);
    uint64_t centres[] = {mf_lowest(element).u,
                          mf_highest(element).u,
                          0,
                          power,
                          0 - power,
                          element.bits,
                          UINT64_C(1) << (element.bits - 1)};
    uint64_t centre = MF_CHOOSE_FROM(choices, centres);
    return mf_wrap(element, centre + (MF_CHANCE(choices, "data.beside_boundary", 40)
                                          ? (uint64_t)mf_choose_between(choices, -1, 1)
                                          : 0));
}

static mf_scalar float_boundary(mf_choices *choices, mf_element element) {
    const mf_float_format *format = mf_format_of(element);
    double sizes[] = {0,
                      0,
                      1,
                      0.5,
                      1.5,
                      2.5,
                      INFINITY,
                      NAN,
                      format->largest,
                      format->tiny,
                      format->tiny / 4,
                      1 - format->unit,
                      0.5 - format->unit / 2,
                      1 / format->unit,
                      0.5 / format->unit + 1,
                      255,
                      0x1p31};
    double size = MF_CHOOSE_FROM(choices, sizes);
    return mf_scalar_of(
        element, !isnan(size) && MF_CHANCE(choices, "data.negative_boundary", 40) ? -size : size);
}

static mf_scalar ordinary_number(mf_choices *choices, mf_element element) {
    if (mf_is_integer(element))
        return mf_wrap(element, MF_CHANCE(choices, "data.any_bits", 30)
                                    ? mf_choose_bits(choices)
                                    : (uint64_t)mf_choose_between(
                                          choices, mf_is_unsigned(element) ? 0 : -100, 100));
    double size = 0.125 + 2.5 * mf_choose_fraction(choices);
    return mf_scalar_of(element, MF_CHANCE(choices, "data.negative", 40) ? -size : size);
}

static mf_scalar notable_number(mf_choices *choices, mf_element element) {
    static const double numbers[] = {0, 0, 0,  1,  1,  1, -1,  -1,   2,    2,   3,
                                     4, 8, -2, -4, 16, 7, 0.5, -0.0, 0.25, -0.5};
    if (mf_is_integer(element) && MF_CHANCE(choices, "data.notable_boundary", 25))
        return integer_boundary(choices, element);
    return mf_scalar_of(element, MF_CHOOSE_FROM(choices, numbers));
}

static mf_scalar extreme_number(mf_choices *choices, mf_element element) {
    if (mf_is_integer(element))
        return mf_wrap(element, mf_choose_bits(choices));
    int range = -mf_format_of(element)->min_exponent;
    double scale = mf_power_of_two((int)mf_choose_between(choices, -range - 2, range));
    return mf_scalar_of(element, scale * ordinary_number(choices, element).f);
}

static mf_scalar any_scalar(mf_choices *choices, mf_element element, mf_recipe recipe) {
    bool whole = recipe.style == MF_DATA_WHOLE || mf_is_integer(element);
    switch (recipe.style) {
    case MF_DATA_ORDINARY: return ordinary_number(choices, element);
    case MF_DATA_NOTABLE: return notable_number(choices, element);
    case MF_DATA_EXTREME:
    case MF_DATA_BOUNDARY:
        if (mf_chance(choices, mf_is_integer(element)
                                   ? MF_WEIGHT(choices, "data.integer_boundary", 50)
                                   : MF_WEIGHT(choices, "data.float_boundary", 20)))
            return mf_is_integer(element) ? integer_boundary(choices, element)
                                          : float_boundary(choices, element);
        if (recipe.style == MF_DATA_BOUNDARY)
            return small_number(choices, element);
        return MF_CHANCE(choices, "data.extreme", 50) ? extreme_number(choices, element)
                                                      : ordinary_number(choices, element);
    case MF_DATA_WHOLE:
    case MF_DATA_BETWEEN:
        return mf_scalar_of(
            element, whole ? (double)mf_choose_between(choices, (int64_t)ceil(recipe.low),
                                                       (int64_t)recipe.high)
                           : recipe.low + (recipe.high - recipe.low) * mf_choose_fraction(choices));
    default: return small_number(choices, element);
    }
}

/* A few pieces of text, of numbers, of space, and of bytes that are no text. */
static mf_scalar any_string(mf_choices *choices) {
    static const char *const pieces[] = {"a", "b",  "ab", "Z",  "fold", "TENSOR",   " ",    "  ",
                                         ",", "\t", "0",  "17", "-",    "\xC3\xA9", "\xFF", ""};
    mf_buffer text = {0};
    for (int count = mf_choose(choices, 5); count > 0; count--) {
        const char *piece = MF_CHOOSE_FROM(choices, pieces);
        mf_append_bytes(&text, piece, MF_MAX(strlen(piece), 1));
    }
    mf_scalar value = mf_string_value(mf_buffer_span(&text));
    mf_buffer_free(&text);
    return value;
}

mf_scalar mf_choose_scalar(mf_choices *choices, mf_element element, mf_recipe recipe) {
    if (mf_is_string(element))
        return any_string(choices);
    mf_scalar value = any_scalar(choices, element, recipe);
    return recipe.nonzero && mf_scalar_number(element, value) == 0 ? mf_scalar_of(element, 1)
                                                                   : value;
}

mf_tensor *mf_choose_tensor(mf_choices *choices, mf_element element, mf_dims shape,
                            mf_recipe recipe) {
    mf_tensor *tensor = mf_tensor_new(element, shape);
    int64_t lanes = mf_lanes(tensor);
    int64_t *order =
        recipe.style == MF_DATA_DISTINCT ? mf_alloc((size_t)lanes, sizeof *order) : NULL;
    if (order)
        mf_choose_order(choices, order, (int)lanes);
    for (int64_t first = 0; first < lanes; first += MF_BLOCK) {
        mf_scalar block[MF_BLOCK];
        int count = (int)MF_MIN(MF_BLOCK, lanes - first);
        for (int i = 0; i < count; i++)
            block[i] = order ? mf_scalar_of(element, (double)order[first + i] + recipe.low)
                             : mf_choose_scalar(choices, element, recipe);
        mf_store(tensor, first, count, block);
    }
    free(order);
    return tensor;
}

/* Small integers are all alike as quantised numbers, so each picks a place in the whole range. */
static mf_tensor *spread_over_range(mf_tensor *input, const mf_type *type) {
    uint64_t least = mf_field(type->foreign->parameters, "least")->bits,
             count = mf_field(type->foreign->parameters, "greatest")->bits - least + 1;
    input = mf_unshare(input);
    for (int64_t i = 0; i < input->count; i++)
        mf_set(input, i,
               (mf_scalar){.u = least + mf_hash_number((uint64_t)i, mf_get(input, i).u) % count});
    return input;
}

static mf_status make_input(const mf_op *function, const mf_type *declared,
                            const mf_input_maker *maker, const mf_limits *limits, int *dynamic,
                            mf_tensors *set, mf_error *error) {
    const mf_type *type = declared->contents ? declared->contents : declared;
    if (type->kind == MF_TYPE_TUPLE || mf_is_token(type)) {
        mf_tensors members = {0};
        mf_status status = MF_OK;
        for (int i = 0; status == MF_OK && type->kind == MF_TYPE_TUPLE && i < type->inputs.count;
             i++)
            status = make_input(function, type->inputs.items[i], maker, limits, dynamic, &members,
                                error);
        mf_push(set, mf_tensor_tuple(&members));
        return status;
    }
    if (mf_stored_element(type).kind == MF_KIND_NONE)
        return mf_fail(error, MF_UNSUPPORTED, function->location,
                       "an argument of type %s is unsupported", mf_type_text(type).text);
    mf_dims shape = type->rank == MF_UNRANKED ? MF_DIMS(MF_DYNAMIC) : mf_shape_of(type);
    MF_EACH (d, shape) {
        if (shape.at[d] == MF_DYNAMIC) {
            const mf_sizing *sizing = &maker->sizing;
            shape.at[d] =
                sizing->stretched >> MF_MIN(*dynamic, 63) & 1 ? sizing->size : sizing->usual;
            ++*dynamic;
        }
    }
    if (mf_dims_product(shape) > limits->of[MF_LIMIT_ELEMENTS])
        return mf_exceeded(limits, MF_LIMIT_ELEMENTS, "an argument", function->location, error);
    mf_tensor *input = maker->make(maker->context, mf_stored_element(type), shape);
    mf_push(set, mf_is_quantized(type) ? spread_over_range(input, type) : input);
    return MF_OK;
}

mf_status mf_make_inputs(const mf_op *function, const mf_input_maker *maker,
                         const mf_limits *limits, mf_tensors *inputs, mf_error *error) {
    int dynamic = 0;
    MF_EACH (i, mf_signature(function)->inputs)
        MF_TRY(make_input(function, mf_signature(function)->inputs.items[i], maker, limits,
                          &dynamic, inputs, error));
    return MF_OK;
}

typedef struct {
    mf_choices *choices;
    mf_recipe recipe;
} cook;

static mf_tensor *follow_recipe(void *context, mf_element element, mf_dims shape) {
    const cook *own = context;
    return mf_choose_tensor(own->choices, element, shape, own->recipe);
}

mf_status mf_tally_run(const mf_case *test, const mf_tensors *set, const mf_run_options *options,
                       mf_tally *tally) {
    mf_tensors results = {0}, buffers = {0};
    mf_run_options own = *options;
    own.buffers = &buffers;
    mf_status status = mf_run(&own, test->entry, set, &results, &(mf_error){0});
    MF_EACH (i, results)
        mf_tally_tensor(results.items[i], tally);
    MF_EACH (i, buffers)
        if (mf_is_changed(set->items[i], buffers.items[i]))
            mf_tally_tensor(buffers.items[i], tally);
    mf_tensors_free(&buffers);
    mf_tensors_free(&results);
    return status;
}

typedef enum { UNDEFINED, BLURRED, TELLING } worth;

/* What a run on these inputs would say. An op that is unsupported here may be one that a run with a
 * trace can follow. */
static worth worth_of(const mf_case *test, const mf_tensors *set, const mf_run_options *options) {
    mf_tally tally = {0};
    mf_status status = mf_tally_run(test, set, options, &tally);
    if (status != MF_OK)
        return status == MF_UNSUPPORTED ? TELLING : UNDEFINED;
    return 2 * tally.sharp >= tally.counted + tally.special ? TELLING : BLURRED;
}

static bool is_telling(const mf_case *test, const mf_tensors *set, const mf_run_options *options) {
    return worth_of(test, set, options) == TELLING;
}

/* In element operations. A model that takes more gets one set of inputs, and is judged in steps. */
#define LARGE_MODEL (INT64_C(1) << 26)

mf_status mf_choose_inputs(mf_case *test, int count, const mf_run_options *options,
                           mf_choices *choices, mf_error *error) {
    const mf_recipe recipes[] = {MF_STYLE(SMALL),    MF_STYLE(ORDINARY),    MF_WHOLE(1, 4),
                                 MF_STYLE(BOUNDARY), MF_BETWEEN(0.0625, 1), MF_WHOLE(0, 1)};
    mf_types types = mf_signature(test->entry)->inputs;
    /* Inputs on which a loop never ends must not cost the whole of the user's fuel each. */
    mf_limits brief = *options->limits;
    brief.of[MF_LIMIT_STEPS] = MF_MAX(brief.of[MF_LIMIT_STEPS] / 64, 1);
    int64_t work = 0;
    mf_run_options trial = {.latitude = options->latitude, .limits = &brief, .work = &work};
    int attempts = types.count ? MF_MAX(2 * count, MF_COUNT(recipes)) : 0;
    mf_tensors blurred = {0};
    mf_status status = MF_OK;
    for (int attempt = 0; attempt <= attempts && test->inputs.count < count && status == MF_OK;
         attempt++) {
        mf_tensors set = {0};
        mf_input_maker maker = {
            follow_recipe, &(cook){choices, recipes[attempt % MF_COUNT(recipes)]}, {3}};
        status = mf_make_inputs(test->entry, &maker, options->limits, &set, error);
        work = 0;
        worth found =
            status == MF_OK && attempt < attempts ? worth_of(test, &set, &trial) : UNDEFINED;
        bool large = found != UNDEFINED && work > LARGE_MODEL,
             last_resort = attempt == attempts && !test->inputs.count && status == MF_OK;
        if (found == TELLING || large || last_resort)
            mf_push(&test->inputs, mf_tensors_copy(last_resort && blurred.count ? &blurred : &set));
        else if (found == BLURRED && !blurred.count)
            blurred = mf_tensors_copy(&set);
        mf_tensors_free(&set);
        if (large)
            break;
    }
    mf_tensors_free(&blurred);
    return status;
}

void mf_choose_sized_inputs(mf_case *test, int count, mf_thresholds thresholds,
                            const mf_run_options *options, mf_choices *choices) {
    enum { MOST_STEPS = 1 << 17, MOST_WORK = 1 << 24 };
    const mf_recipe recipes[] = {MF_STYLE(SMALL), MF_WHOLE(1, 4), MF_WHOLE(0, 1)};
    mf_sizings sizings;
    mf_limits brief = *options->limits;
    brief.of[MF_LIMIT_STEPS] = MF_MIN(brief.of[MF_LIMIT_STEPS], MOST_STEPS);
    brief.of[MF_LIMIT_WORK] = MF_MIN(brief.of[MF_LIMIT_WORK], MOST_WORK);
    mf_run_options trial = {.latitude = options->latitude, .limits = &brief};
    if (test->inputs.count &&
        mf_tally_run(test, test->inputs.items, &trial, &(mf_tally){0}) == MF_OUT_OF_FUEL)
        return;
    mf_note_function_thresholds(&thresholds, test->entry);
    mf_plan_sizings(test->entry, thresholds, options->limits, &sizings);
    int end = test->inputs.count + count, recipe = 0;
    for (int i = 0; i < MF_MIN(sizings.count, 2 * count) && test->inputs.count < end; i++) {
        /* The recipe that last worked is tried first. */
        for (int attempt = 0; attempt < MF_COUNT(recipes); attempt++) {
            mf_tensors set = {0};
            mf_input_maker maker = {follow_recipe, &(cook){choices, recipes[recipe]},
                                    sizings.at[i]};
            if (mf_make_inputs(test->entry, &maker, &brief, &set, &(mf_error){0}) == MF_OK &&
                is_telling(test, &set, &trial)) {
                mf_push(&test->inputs, set);
                break;
            }
            mf_tensors_free(&set);
            recipe = (recipe + 1) % MF_COUNT(recipes);
        }
    }
    /* A lone small set was kept for want of a better, and its sizes may not even fit. */
    if (end - count == 1 && test->inputs.count > 1 &&
        !is_telling(test, test->inputs.items, &trial)) {
        mf_tensors_free(&test->inputs.items[0]);
        test->inputs.items[0] = test->inputs.items[--test->inputs.count];
    }
}
