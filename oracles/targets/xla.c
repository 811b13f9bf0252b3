/* XLA. Its options are XLA's own debug options, as "name=value,name=value", and "platform" for a
 * PJRT backend other than the CPU. In a value, '+' stands for the comma of a list. */
#include "dialect/stablehlo/stablehlo.h"
#include "oracles/blame.h"
#include "oracles/check.h"
#include "oracles/targets/jaxlib.h"
#include "reduce/pipeline.h"

#define ONE_MODULE "xla_cpu_parallel_codegen_split_count=1"
#define LOOP_EMITTERS "xla_cpu_use_fusion_emitters=false"
#define NO_LLVM_OPTIMISATION "xla_backend_optimization_level=0"
#define NO_LIBRARY_FUSIONS "xla_cpu_experimental_ynn_fusion_type="
#define CHEAP NO_LLVM_OPTIMISATION "," LOOP_EMITTERS "," ONE_MODULE
#define DISABLED_PASSES "xla_disable_hlo_passes"
#define NO_PLATFORM "NO_PLATFORM: " /* how xla_engine.py begins that error */

/* Each reaches different code, and none changes what a result may be. The defaults cost so much
 * more that they take about a third of the time. */
static const struct {
    const char *options;
    int weight;
} mixes[] = {
    {CHEAP, 87},
    {CHEAP "," DISABLED_PASSES "=algsimp", 4},
    {CHEAP "," DISABLED_PASSES "=fusion", 1},
    {LOOP_EMITTERS "," ONE_MODULE, 4},
    {NO_LIBRARY_FUSIONS "," ONE_MODULE, 1},
    {"", 3},
};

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
    for (mf_span rest = mf_span_of(text); rest.length;) {
        mf_span value = mf_trim(mf_split(&rest, ','));
        if (!memchr(value.start, '=', value.length))
            return false;
        mf_span name = mf_split(&value, '=');
        size_t dashes = MF_MIN(strspn(name.start, "-"), name.length);
        json_object_setn_new(object, name.start + dashes, name.length - dashes,
                             option_value(value));
    }
    return true;
}

static const char *fixed_options(const mf_target *target) {
    return !target->argument || mf_streq(target->argument, "default") ? "" : target->argument;
}

static json_t *all_options(const mf_target *target, const char *options) {
    json_t *object = json_object();
    add_options(object, fixed_options(target));
    add_options(object, options);
    return object;
}

static mf_status run_xla(mf_target *target, const mf_case *test, const char *options,
                         mf_outcome *outcome, mf_error *error) {
    json_t *all = all_options(target, options);
    bool crippled = json_object_get(all, DISABLED_PASSES) != NULL;
    MF_TRY(mf_jaxlib_ask(target, "run", all, test, outcome, NULL, error));
    /* Whatever code the error has, XLA's verifier is then objecting to XLA's own work. */
    if (outcome->failure == MF_VERDICT_UNSUPPORTED && strstr(outcome->message, "[hlo verifier]") &&
        !strstr(outcome->message, "Failed after pipeline-start"))
        outcome->failure = MF_VERDICT_CRASH;
    /* Later stages may rely on a pass, and are within their rights to refuse what it has not seen.
     */
    if (crippled && outcome->failure == MF_VERDICT_CRASH)
        outcome->failure = MF_VERDICT_UNSUPPORTED;
    return MF_OK;
}

/* XLA knows which options it has, so it is asked to compile nothing with them. */
static mf_status check_options(mf_target *target, mf_error *error) {
    json_t *object = json_object();
    bool well_formed = add_options(object, fixed_options(target));
    json_decref(object);
    if (!well_formed)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "'%s' must be xla, xla:default or xla:NAME=VALUE,NAME=VALUE", target->name);
    mf_case empty = {.module = mf_module_new(target->registry)};
    empty.entry = mf_function_new(empty.module, "main", true);
    mf_finish_function(empty.entry, (mf_values){0});
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_status status = run_xla(target, &empty, "", &outcome, error);
    bool refused = status == MF_OK && outcome.failure != MF_VERDICT_AGREE;
    if (refused && mf_starts_with(outcome.message, NO_PLATFORM))
        status =
            mf_fail(error, MF_MISSING, MF_NOWHERE,
                    "'%s' needs a Python that has jax and that platform's plugin; name one in "
                    "%s (%s)",
                    target->name, mf_jaxlib_engine.variable, outcome.message + strlen(NO_PLATFORM));
    else if (refused)
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "XLA does not take the options '%s': %s",
                         target->argument, outcome.message);
    mf_outcome_free(&outcome);
    mf_case_free(&empty);
    return status;
}

static mf_latitude latitude_of(const mf_target *target) {
    static const struct {
        const char *platform;
        mf_latitude latitude;
    } accelerators[] = {{"cuda", MF_GPU}, {"rocm", MF_GPU}, {"gpu", MF_GPU}, {"tpu", MF_TPU}};
    json_t *options = all_options(target, "");
    const char *platform = json_string_value(json_object_get(options, "platform"));
    mf_latitude latitude = target->def->latitude;
    for (int i = 0; platform && i < MF_COUNT(accelerators); i++)
        if (mf_streq(platform, accelerators[i].platform))
            latitude = accelerators[i].latitude;
    json_decref(options);
    return latitude;
}

static mf_status open_xla(mf_target *target, mf_error *error) {
    target->latitude = latitude_of(target);
    MF_TRY(mf_jaxlib_open(target, error));
    return *fixed_options(target) ? check_options(target, error) : MF_OK;
}

static void choose_options(const mf_target *target, mf_choices *choices, mf_buffer *options) {
    int total = 0, mix = 0;
    for (int i = 0; i < MF_COUNT(mixes); i++)
        total += mixes[i].weight;
    for (int roll = mf_choose(choices, total); roll >= mixes[mix].weight;)
        roll -= mixes[mix++].weight;
    mf_append(options, target->argument ? "" : mixes[mix].options);
}

static void list_options(const mf_target *target, mf_strings *options) {
    if (!target->argument)
        mf_push(options, mf_strdup(CHEAP));
}

/* A dump is named "module_N.NAME.NUMBER.PIPELINE.after_PASS.before_PASS.txt". */
static void read_changing_passes(const char *names, mf_strings *passes) {
    for (const char *at = names; (at = strstr(at, ".after_"));) {
        at += strlen(".after_");
        char *pass = mf_format("%.*s", (int)strcspn(at, ".\n"), at);
        bool listed = mf_streq(pass, "pipeline-start");
        MF_EACH (i, *passes)
            listed |= mf_streq(passes->items[i], pass);
        if (listed)
            free(pass);
        else
            mf_push(passes, pass);
    }
}

typedef struct {
    mf_target *target;
    const mf_evidence *evidence;
    const char *disabled; /* the passes that its options turn off already */
} inquiry;

static mf_verdict verdict_with(const inquiry *work, const char *option) {
    const char *given = work->evidence->options;
    char *options = mf_format("%s%s%s", given, *given ? "," : "", option);
    mf_judgement judgement;
    mf_status status =
        mf_check(work->target, work->evidence->test, options, &judgement, &(mf_error){0});
    mf_verdict verdict = status == MF_OK ? judgement.verdict : MF_VERDICT_UNSUPPORTED;
    mf_judgement_free(&judgement);
    free(options);
    return verdict;
}

/* `passes` are separated by commas. */
static mf_verdict verdict_without(const inquiry *work, const char *passes) {
    char *option = mf_format(DISABLED_PASSES "=%s+%s", passes, work->disabled);
    for (char *comma = option; (comma = strchr(comma, ','));)
        *comma = '+';
    mf_verdict verdict = verdict_with(work, option);
    free(option);
    return verdict;
}

static bool is_cured_without(void *work, const char *passes) {
    return verdict_without(work, passes) >= MF_VERDICT_INCONCLUSIVE;
}

static void add_culprit(mf_buffer *culprits, const char *name) {
    mf_appendf(culprits, "%s%s", culprits->length ? ", " : "", name);
}

/* Each pass whose removal cures the case. If there is none, several may do the same wrong thing,
 * and must go together. */
static void blame_passes(inquiry *work, const mf_strings *passes, mf_buffer *culprits) {
    mf_buffer optional = {0};
    MF_EACH (i, *passes) {
        mf_verdict verdict = verdict_without(work, passes->items[i]);
        /* A result that comes from stray memory may be right by luck, so the case must fail again.
         */
        if (verdict >= MF_VERDICT_INCONCLUSIVE &&
            mf_fails_under(work->target, work->evidence, work->evidence->options) &&
            is_cured_without(work, passes->items[i]))
            add_culprit(culprits, passes->items[i]);
        else if (verdict == work->evidence->judgement->verdict)
            mf_appendf(&optional, "%s%s", optional.length ? "," : "", passes->items[i]);
    }
    if (!culprits->length && optional.length && is_cured_without(work, optional.bytes)) {
        char *together = mf_shrink_pipeline(optional.bytes, is_cured_without, work);
        for (mf_span rest = mf_span_of(together); rest.length;) {
            mf_span pass = mf_split(&rest, ',');
            mf_appendf(culprits, "%s%.*s", culprits->length ? " and " : "", MF_SPAN_ARGS(pass));
        }
        free(together);
    }
    mf_buffer_free(&optional);
}

static mf_status blame(mf_target *target, const mf_evidence *evidence, mf_buffer *culprits,
                       mf_error *error) {
    static const char *const back_ends[][2] = {{NO_LIBRARY_FUSIONS, "YNN library fusions"},
                                               {LOOP_EMITTERS, "fusion emitters"},
                                               {NO_LLVM_OPTIMISATION, "LLVM's optimiser"}};
    json_t *options = all_options(target, evidence->options);
    const char *disabled = json_string_value(json_object_get(options, DISABLED_PASSES));
    inquiry work = {target, evidence, disabled ? disabled : ""};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_buffer dumps = {0};
    mf_strings passes = {0};
    mf_status status = mf_jaxlib_ask(target, "list-dumps", json_incref(options), evidence->test,
                                     &outcome, &dumps, error);
    read_changing_passes(mf_buffer_text(&dumps), &passes);
    blame_passes(&work, &passes, culprits);
    for (int i = 0; i < MF_COUNT(back_ends) && status == MF_OK && !culprits->length; i++)
        if (verdict_with(&work, back_ends[i][0]) >= MF_VERDICT_INCONCLUSIVE)
            add_culprit(culprits, back_ends[i][1]);
    mf_strings_free(&passes);
    mf_buffer_free(&dumps);
    mf_outcome_free(&outcome);
    json_decref(options);
    return status;
}

/* What XLA does not implement. One such op would spoil its whole pack. */
static bool accepts(const mf_target *target, const mf_op *op) {
    const char *name = op->def->name;
    if (mf_streq(name, "compare"))
        return !mf_is_complex(mf_operand_type(op, 0)->element) ||
               mf_int_of(op, "comparison_direction") <= MF_HLO_NE;
    mf_element element = op->results.count ? mf_result_type(op, 0)->element : MF_F32;
    return !(mf_is_complex(element) && mf_has_word("cbrt clamp maximum minimum", name)) &&
           !(mf_is_bool(element) && mf_streq(name, "clamp")) &&
           !(element.bits == 2 && mf_starts_with(name, "dot"));
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_jaxlib_reproduce(target, evidence, mf_xla_engine_py, "run",
                               all_options(target, evidence->options), script);
}

static const char *translate(mf_target *target, const mf_evidence *evidence, mf_buffer *text) {
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_jaxlib_ask(target, "to-hlo", json_object(), evidence->test, &outcome, text, &(mf_error){0});
    mf_outcome_free(&outcome);
    return text->length ? "module.hlo" : NULL;
}

const mf_target_def mf_xla_target = {
    .name = "xla",
    .usage = "xla[:OPTIONS]",
    .summary =
        "XLA:CPU, or with platform=NAME another backend; under varied options or the ones given",
    .engine = "xla",
    .latitude = MF_RELAXED,
    .dialects = MF_WORDS("stablehlo"),
    .pack = 10,
    .input_sets = 4,
    .huge_tensors = true,
    .places_buffers = true,
    .open = open_xla,
    .run = run_xla,
    .close = mf_python_close,
    .reset = mf_python_reset,
    .accepts = accepts,
    .choose_options = choose_options,
    .list_options = list_options,
    .blame = blame,
    .reproduce = reproduce,
    .translate = translate,
};
