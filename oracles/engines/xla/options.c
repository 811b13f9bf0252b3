#include "oracles/engines/xla/options.h"

#include "dialect/sdy/sdy.h"
#include "eval/edit.h"

#define ONE_MODULE "xla_cpu_parallel_codegen_split_count=1"
#define CHEAP MF_XLA_NO_LLVM_OPTIMISATION "," MF_XLA_LOOP_EMITTERS "," ONE_MODULE
#define FAST_COMPILE "xla_cpu_opt_preset=CPU_OPT_PRESET_FAST_COMPILE"
#define DONATE "donate=true"        /* not XLA's: see xla_engine.py */
#define NO_PLATFORM "NO_PLATFORM: " /* how xla_engine.py begins that error */
#define SECONDS_TO_PROBE 120

/* Each reaches different code, and none changes what a result may be. A release that lacks an
 * option does without it. The old loop emitters make the cheap options several times as quick as
 * the defaults. Without them they save only a third, so the defaults, which users run, get a
 * fifth of the cases. */
static const struct {
    const char *options;
    int weights[2]; /* without the loop emitters, and with them */
} mixes[] = {
    {CHEAP, {32, 62}},
    {CHEAP "," DONATE, {15, 15}},
    {CHEAP "," FAST_COMPILE, {20, 10}},
    {DONATE, {3, 1}},
    {CHEAP "," MF_XLA_DISABLED_PASSES "=algsimp", {5, 4}},
    {CHEAP "," MF_XLA_DISABLED_PASSES "=fusion", {2, 1}},
    {MF_XLA_LOOP_EMITTERS "," ONE_MODULE, {0, 4}},
    {MF_XLA_NO_LIBRARY_FUSIONS "," ONE_MODULE, {3, 1}},
    {"", {20, 3}},
};

/* Only dumps tell what fired. They add a tenth to compiling, but double it where the loop emitters
 * make it quick. */
enum { DUMPED_ONE_IN = 6 };

typedef struct {
    mf_python_state python;
    mf_map taken;    /* each "name=value" of the mixes that the engine takes */
    mf_map passes;   /* the passes and pipelines that it has been seen to run */
    int64_t counted; /* runs whose passes a hunt has asked for */
    mf_placer placer;
} xla_state;

static bool has_loop_emitters(const xla_state *state) {
    return mf_map_get(&state->taken, mf_span_of(MF_XLA_LOOP_EMITTERS)) != NULL;
}

static json_t *option_value(mf_span text) {
    char *value = mf_format("%.*s", MF_SPAN_ARGS(text)), *end;
    long long number = strtoll(value, &end, 10);
    for (char *plus = value; (plus = strchr(plus, '+'));)
        *plus = ',';
    json_t *json = mf_streq(value, "true") || mf_streq(value, "false")
                       ? json_boolean(value[0] == 't')
                   : *value && !*end ? json_integer(number)
                                     : json_string(value);
    free(value);
    return json;
}

/* Later ones win. Returns false if one has no '='. */
static bool add_options(json_t *object, const char *text) {
    for (mf_span rest = mf_span_of(mf_streq(text, "default") ? "" : text); rest.length;) {
        mf_span value = mf_trim(mf_split(&rest, ','));
        if (!memchr(value.start, '=', value.length))
            return false;
        mf_span name = mf_split(&value, '=');
        size_t dashes = MF_MIN(strspn(name.start, "-"), name.length);
        char *key = mf_format("%.*s", (int)(name.length - dashes), name.start + dashes);
        json_object_set_new(object, key, option_value(value));
        free(key);
    }
    return true;
}

static const char *fixed_options(const mf_target *target) {
    return !target->argument || mf_streq(target->argument, "default") ? "" : target->argument;
}

/* The caller frees the options in any case. */
static mf_status read_options(const mf_target *target, const char *text, json_t **options,
                              mf_xla_placement *placement, mf_error *error) {
    *options = json_object();
    bool well_formed = add_options(*options, fixed_options(target)) && add_options(*options, text);
    MF_TRY(mf_xla_take_placement(*options, placement, error));
    return well_formed ? MF_OK
                       : mf_fail(error, MF_INVALID, MF_NOWHERE,
                                 "the options '%s' are not NAME=VALUE,NAME=VALUE", text);
}

json_t *mf_xla_options(const mf_target *target, const char *options) {
    json_t *object;
    read_options(target, options, &object, &(mf_xla_placement){0}, &(mf_error){0});
    return object;
}

mf_xla_placement mf_xla_placement_of(const mf_target *target, const char *options) {
    json_t *object;
    mf_xla_placement placement;
    read_options(target, options, &object, &placement, &(mf_error){0});
    json_decref(object);
    return placement;
}

/* Notes those that run on the module, or else on the text. Frees the options. */
static mf_status learn_passes(mf_target *target, json_t *options, const mf_module *module,
                              const char *text, mf_error *error) {
    xla_state *state = target->state;
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_buffer dumps = {0};
    json_object_del(options, MF_XLA_DISABLED_PASSES);
    mf_status status = mf_worker_ask(
        &state->python.worker, &(mf_request){"list-passes", options, module, NULL, text},
        fmax(target->timeout, SECONDS_TO_PROBE), &outcome, &dumps, error);
    for (mf_span rest = mf_buffer_span(&dumps); rest.length;) {
        mf_span name = mf_split(&rest, '\n');
        if (!mf_map_get(&state->passes, name)) {
            name.start = mf_arena_text(&state->python.arena, name.start, name.length);
            *mf_map_slot(&state->python.arena, &state->passes, name) = state;
        }
    }
    json_decref(options);
    mf_buffer_free(&dumps);
    mf_outcome_free(&outcome);
    return status;
}

/* The first of the list that the engine has not been seen to run, or an empty span. Only plain
 * names can be looked up, and not such as "algsimp:2", which is one run of a pass. */
static mf_span first_unseen_pass(const xla_state *state, const char *list) {
    for (mf_span rest = mf_span_of(list ? list : ""); rest.length;) {
        mf_span pass = mf_split(&rest, ',');
        if (pass.length && strcspn(pass.start, ":/@ ") >= pass.length &&
            !mf_map_get(&state->passes, pass))
            return pass;
    }
    return mf_span_of("");
}

/* Some passes run only under some options, or on a partitioned module, or on the case in hand. */
static mf_status check_passes(mf_target *target, const mf_case *test, json_t *options,
                              mf_outcome *outcome, mf_error *error) {
#define NOTHING "func.func @main() { return }"
#define PARTITIONED "module attributes {mhlo.num_partitions = 2 : i32} "
    static const char *const samples[] = {NOTHING, PARTITIONED "{" NOTHING "}",
                                          PARTITIONED "{sdy.mesh @mesh = <[\"x\"=2]>\n" NOTHING
                                                      "}"};
    const xla_state *state = target->state;
    const char *disabled = json_string_value(json_object_get(options, MF_XLA_DISABLED_PASSES));
    for (int i = 0; i < MF_COUNT(samples) && first_unseen_pass(state, disabled).length; i++)
        MF_TRY(learn_passes(target, json_copy(options), NULL, samples[i], error));
    if (first_unseen_pass(state, disabled).length) {
        mf_case copy = {0};
        mf_status status =
            learn_passes(target, json_copy(options), mf_module_with_main(test, &copy), NULL, error);
        mf_case_free(&copy);
        MF_TRY(status);
    }
    /* A backend that dumps nothing cannot be asked. */
    mf_span unseen = first_unseen_pass(state, disabled);
    if (unseen.length && state->passes.count)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s runs no pass named '%.*s'",
                        target->version, MF_SPAN_ARGS(unseen));
    return MF_OK;
}

mf_status mf_xla_run(mf_target *target, const mf_case *test, const char *options,
                     mf_outcome *outcome, mf_error *error) {
    json_t *all;
    mf_xla_placement placement;
    mf_case copy = {0};
    mf_error refusal;
    mf_status status = MF_OK;
    if (read_options(target, options, &all, &placement, &refusal) == MF_OK &&
        mf_xla_place(placement, &test, &copy, &refusal) == MF_OK)
        status = check_passes(target, test, all, outcome, error);
    else
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s", refusal.message);
    if (target->counts_changes && placement.devices)
        json_object_set_new(all, "collectives", json_true());
    xla_state *state = target->state;
    if (target->counts_changes &&
        (!has_loop_emitters(state) || state->counted++ % DUMPED_ONE_IN == 0))
        json_object_set_new(all, "fired", json_true());
    if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE)
        status = mf_jaxlib_ask(target, "run", json_incref(all), test, outcome, NULL, error);
    json_decref(all);
    mf_case_free(&copy);
    return status;
}

/* Has the engine run nothing with the options. The caller frees its refusal, which is NULL if
 * there is none. */
static mf_status probe(mf_target *target, const char *options, char **refusal, mf_error *error) {
    mf_case empty = {.module = mf_module_new(target->registry)};
    empty.entry = mf_function_new(empty.module, "main", true);
    mf_finish_function(empty.entry, (mf_values){0});
    mf_push(&empty.inputs, (mf_tensors){0});
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    double timeout = target->timeout;
    target->timeout = fmax(timeout, SECONDS_TO_PROBE);
    mf_status status = mf_xla_run(target, &empty, options, &outcome, error);
    target->timeout = timeout;
    *refusal = status == MF_OK && outcome.message ? mf_strdup(outcome.message) : NULL;
    mf_outcome_free(&outcome);
    mf_case_free(&empty);
    return status;
}

static mf_status check_argument(mf_target *target, mf_error *error) {
    json_t *object = json_object();
    bool well_formed = add_options(object, fixed_options(target));
    mf_status status = mf_xla_take_placement(object, &(mf_xla_placement){0}, error);
    json_decref(object);
    if (status != MF_OK)
        return mf_fail(error, status, MF_NOWHERE, "in '%s', %s", target->name, error->message);
    if (!well_formed)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "'%s' must be xla, xla:default or xla:NAME=VALUE,NAME=VALUE", target->name);
    char *refusal;
    status = probe(target, "", &refusal, error);
    if (refusal && mf_starts_with(refusal, NO_PLATFORM)) {
        status = mf_fail(error, MF_MISSING, MF_NOWHERE,
                         "'%s' needs a Python that has jax and that platform's plugin; name one in "
                         "%s (%s)",
                         target->name, mf_jaxlib_engine.variable, refusal + strlen(NO_PLATFORM));
    } else if (refusal && *fixed_options(target)) {
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "XLA does not take the options '%s': %s",
                         target->argument, refusal);
    } else if (refusal) {
        mf_fail(error, MF_MISSING, MF_NOWHERE, "%s cannot run an empty module (%.300s)",
                target->version, refusal);
        status = mf_engine_missing(&mf_jaxlib_engine, error->message, error);
    }
    free(refusal);
    return status;
}

static mf_status probe_mix(mf_target *target, const char *mix, mf_error *error) {
    xla_state *state = target->state;
    for (mf_span rest = mf_span_of(mix); rest.length;) {
        mf_span option = mf_split(&rest, ',');
        char *refusal;
        if (mf_map_get(&state->taken, option))
            continue;
        MF_TRY(probe(target, mf_arena_text(&state->python.arena, option.start, option.length),
                     &refusal, error));
        *mf_map_slot(&state->python.arena, &state->taken, option) = refusal ? NULL : state;
        free(refusal);
    }
    return MF_OK;
}

/* A number of devices fixes nothing of how XLA is run. */
static bool varies_options(const mf_target *target) {
    return !target->argument ||
           (mf_starts_with(target->argument, "devices=") && !strchr(target->argument, ','));
}

mf_status mf_xla_open(mf_target *target, mf_error *error) {
    MF_TRY(mf_python_open(target, &mf_jaxlib, sizeof(xla_state), error));
    MF_TRY(check_argument(target, error));
    for (int i = 0; varies_options(target) && i < MF_COUNT(mixes); i++)
        MF_TRY(probe_mix(target, mixes[i].options, error));
    xla_state *state = target->state;
    state->placer = mf_sdy_placer(mf_xla_placement_of(target, "").devices);
    target->placer = state->placer.devices ? &state->placer : NULL;
    return target->placer && varies_options(target) ? probe_mix(target, MF_XLA_GSPMD, error)
                                                    : MF_OK;
}

/* As much of it as the engine takes, which is nothing if the target has options of its own. */
static void append_mix(mf_buffer *out, const mf_target *target, const char *mix) {
    const xla_state *state = target->state;
    mf_append(out, "");
    for (mf_span rest = mf_span_of(mix); rest.length;) {
        mf_span option = mf_split(&rest, ',');
        if (mf_map_get(&state->taken, option))
            mf_appendf(out, "%s%.*s", out->length ? "," : "", MF_SPAN_ARGS(option));
    }
}

void mf_xla_choose_options(const mf_target *target, mf_batch batch, mf_choices *choices,
                           mf_buffer *options) {
    int era = has_loop_emitters(target->state),
        mix = MF_CHOOSE_WEIGHTED(choices, mixes, MF_COUNT(mixes), weights[era]);
    append_mix(options, target, mixes[mix].options);
    if (target->placer && MF_CHANCE(choices, "xla.gspmd", 30))
        append_mix(options, target, MF_XLA_GSPMD);
}

/* Over several devices, a plain case is also tried with other shardings. */
void mf_xla_list_options(const mf_target *target, mf_strings *options) {
    enum { WAYS = 6 };
    for (int way = 0; way < (target->placer && varies_options(target) ? WAYS : 1); way++) {
        mf_buffer text = {0};
        append_mix(&text, target, way % 3 == 1 ? CHEAP "," MF_XLA_GSPMD : CHEAP);
        if (way > 1)
            mf_appendf(&text, "%ssharding=%d", text.length ? "," : "", way);
        if (text.length)
            mf_push(options, mf_strdup(text.bytes));
        mf_buffer_free(&text);
    }
}
