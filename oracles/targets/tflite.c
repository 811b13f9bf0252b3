/* The TFLite converter and runtime. The options, or else the argument, name the kernels. With
 * "converter" there are none: misfold interprets what the converter made. */
#include "dialect/tf/control.h"
#include "oracles/targets/tensorflow.h"
#include "text/parser.h"

enum { XNNPACK, BUILTIN, REFERENCE, CONVERTER };

static const struct {
    const char *word, *resolver, *culprit;
} ways[] = {
    [XNNPACK] = {"xnnpack", "AUTO", "XNNPACK"},
    [BUILTIN] = {"builtin", "BUILTIN_WITHOUT_DEFAULT_DELEGATES", "the builtin kernels"},
    [REFERENCE] = {"reference", "BUILTIN_REF", "the kernels"},
    [CONVERTER] = {"converter", "BUILTIN_REF", "the converter"},
};

/* -1 for a word that names none. */
static int way_of(const mf_target *target, const char *options) {
    const char *word = *options           ? options
                       : target->argument ? target->argument
                                          : ways[XNNPACK].word;
    int way = MF_COUNT(ways) - 1;
    while (way >= 0 && !mf_streq(ways[way].word, word))
        way--;
    return way;
}

static mf_graph_query query_for(int way) {
    return (mf_graph_query){way == CONVERTER ? "to-tfl" : "run-lite", "run_lite",
                            json_pack("{ss}", "kernels", ways[MF_MAX(way, 0)].resolver)};
}

static void interpret(const mf_target *target, const mf_case *test, mf_span text,
                      mf_outcome *outcome) {
    mf_module *module;
    mf_op *entry;
    mf_error error;
    mf_limits limits = *target->limits;
    limits.of[MF_LIMIT_STEPS] = mf_size_multiply(limits.of[MF_LIMIT_STEPS], 16);
    limits.of[MF_LIMIT_WORK] = mf_size_multiply(limits.of[MF_LIMIT_WORK], 16);
    mf_status status = mf_parse_module(target->registry, text, 1, &limits, &module, &error);
    if (status == MF_OK)
        status = mf_find_entry(module, NULL, &entry, &error);
    for (int i = 0; i < test->inputs.count && status == MF_OK; i++) {
        mf_push(&outcome->results, (mf_tensors){0});
        status = mf_run(&(mf_run_options){MF_NOMINAL, &limits}, entry, &test->inputs.items[i],
                        &outcome->results.items[i], &error);
    }
    if (status != MF_OK) {
        mf_outcome_free(outcome);
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED,
                        "misfold cannot run the converter's output: %s", error.message);
    }
    mf_module_free(module);
}

/* Whatever the converter declines, or the runtime refuses to prepare, is unsupported. */
static mf_status run_lite(mf_target *target, const mf_case *test, const char *options,
                          mf_outcome *outcome, mf_error *error) {
    int way = way_of(target, options);
    mf_buffer text = {0};
    mf_status status = mf_tensorflow_ask(target, query_for(way), test, outcome,
                                         way == CONVERTER ? &text : NULL, error);
    if (status == MF_OK && way == CONVERTER && outcome->failure == MF_VERDICT_AGREE)
        interpret(target, test, mf_buffer_span(&text), outcome);
    mf_buffer_free(&text);
    return status;
}

static mf_status open_lite(mf_target *target, mf_error *error) {
    MF_TRY(mf_tensorflow_open(target, "CPU", error));
    return way_of(target, "") >= 0
               ? MF_OK
               : mf_fail(error, MF_INVALID, MF_NOWHERE,
                         "after 'tflite:' comes xnnpack, builtin, reference or converter");
}

static void choose_options(const mf_target *target, mf_choices *choices, mf_buffer *options) {
    static const char *const mixes[] = {"", "", "builtin", "builtin", "reference"};
    mf_append(options, target->argument ? "" : MF_CHOOSE_FROM(choices, mixes));
}

static void list_options(const mf_target *target, mf_strings *options) {
    for (int way = BUILTIN; !target->argument && way <= REFERENCE; way++)
        mf_push(options, mf_strdup(ways[way].word));
}

/* The earliest stage that fails as the case does. */
static mf_status blame(mf_target *target, const mf_evidence *evidence, mf_buffer *culprits,
                       mf_error *error) {
    int way = CONVERTER;
    while (way > way_of(target, evidence->options) &&
           mf_verdict_under(target, evidence, ways[way].word) != evidence->judgement->verdict)
        way--;
    mf_append(culprits, ways[MF_MAX(way, 0)].culprit);
    return MF_OK;
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_tensorflow_reproduce(target, query_for(way_of(target, evidence->options)), evidence,
                                   script);
}

static bool accepts(const mf_target *target, const mf_op *op) {
    return mf_tensorflow_accepts(target, op);
}

const mf_target_def mf_tflite_target = {
    .name = "tflite",
    .usage = "tflite[:KERNELS]",
    .summary = "The TFLite converter and runtime, with xnnpack, builtin or reference kernels",
    .engine = "tensorflow",
    .latitude = MF_RELAXED,
    .dialects = MF_WORDS("tf"),
    .pack = 16,
    .input_sets = 2,
    .finite_data = true,
    .open = open_lite,
    .run = run_lite,
    .close = mf_tensorflow_close,
    .reset = mf_python_reset,
    .accepts = accepts,
    .choose_options = choose_options,
    .list_options = list_options,
    .blame = blame,
    .reproduce = reproduce,
    .translate = mf_tensorflow_translate,
};
