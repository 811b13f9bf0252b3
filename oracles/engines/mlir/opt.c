/* Upstream MLIR's passes. The options are a pipeline, which stands in for the target's own. */
#include "oracles/engines/mlir/mlir.h"
#include "oracles/run/blame.h"
#include "text/printer.h"

#define FOLDING "canonicalize"

/* The passes that must keep a program's meaning and whose output misfold can run. */
static const struct {
    const char *text;
    int weight;
} passes[] = {
    {FOLDING, 30},
    {"canonicalize{top-down=false}", 4},
    {"cse", 4},
    {"sccp", 6},
    {"inline", 3},
    {"remove-dead-values", 2},
    {"control-flow-sink", 2},
    {"loop-invariant-code-motion", 4},
    {"loop-invariant-subset-hoisting", 1},
    {"int-range-optimizations", 16},
    {"arith-unsigned-when-equivalent", 6},
    {"arith-expand", 6},
    {"arith-int-narrowing{int-bitwidths-supported=8,16,32}", 4},
    {"arith-int-range-narrowing{int-bitwidths-supported=8,16,32}", 6},
    {"math-uplift-to-fma", 1},
    {"math-sincos-fusion", 1},
    {"fold-tensor-subset-ops", 2},
    {"convert-elementwise-to-linalg", 1},
    {"scf-for-loop-canonicalization", 1},
    {"scf-for-loop-peeling", 3},
    {"scf-for-loop-peeling{peel-front}", 2},
    {"scf-for-loop-range-folding", 4},
    {"scf-for-loop-specialization", 1},
    {"scf-for-to-while", 2},
    {"test-scf-uplift-while-to-for", 3},
    {"test-loop-unrolling{unroll-factor=2}", 2},
    {"func.func(test-wrap-scf-while-loop-in-zero-trip-check)", 1},
    {"convert-scf-to-cf", 3},
    {"convert-scf-to-cf,lift-cf-to-scf", 2},
    {"lower-affine", 1},
};

static const char *pipeline_for(const mf_target *target, const char *options) {
    return *options ? options : target->argument ? target->argument : FOLDING;
}

static mf_status run_passes(mf_target *target, const mf_case *test, const char *options,
                            mf_outcome *outcome, mf_error *error) {
    char *text = mf_module_text(test->module);
    mf_process process = {0};
    const char *pipeline = pipeline_for(target, options);
    mf_status status =
        test->entry ? mf_run_mlir_opt(target, pipeline, mf_span_of(text), &process, outcome, error)
                    : mf_run_mlir_opt_on_pack(target, pipeline, text, &process, outcome, error);
    if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE)
        mf_outcome_read(outcome, target, "mlir-opt", mf_buffer_span(&process.received));
    mf_process_free(&process);
    free(text);
    return status;
}

static const char *choose_pass(const mf_target *target, mf_choices *choices) {
    int chosen = MF_CHOOSE_WEIGHTED(choices, passes, MF_COUNT(passes), weight);
    return mf_mlir_has(target, passes[chosen].text) ? passes[chosen].text : FOLDING;
}

static void choose_pipeline(const mf_target *target, mf_choices *choices, mf_buffer *options) {
    for (int count = target->argument ? 0 : 1 + mf_choose(choices, 4); count > 0; count--)
        mf_appendf(options, "%s%s", choose_pass(target, choices), count > 1 ? "," : "");
}

static void list_passes(const mf_target *target, mf_strings *options) {
    enum { COMMON = 6 };
    for (int i = 1; i < MF_COUNT(passes) && !target->argument; i++)
        if (passes[i].weight >= COMMON && mf_mlir_has(target, passes[i].text))
            mf_push(options, mf_strdup(passes[i].text));
}

/* Most passes fold as they go, so a wrong fold shows under many. It gets one name. */
static void find_culprits(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    bool folding = !target->argument && mf_fails_under(target, evidence, FOLDING);
    mf_blame_pipeline(target, evidence, folding ? FOLDING : pipeline_for(target, evidence->options),
                      blame);
}

/* With only the passes that the failure takes. The caller frees it. */
static char *least_pipeline_flag(const mf_target *target, const mf_evidence *evidence) {
    return mf_pipeline_flag(mf_guilty_pipeline(evidence, pipeline_for(target, evidence->options)));
}

static bool show_pass(mf_target *target, const mf_evidence *evidence, const char *text,
                      mf_buffer *command, mf_buffer *output) {
    char *flag = least_pipeline_flag(target, evidence);
    bool unregistered = false;
    MF_WALK (op, evidence->test->module->root)
        unregistered |= !op->kind;
    const char *allowance = unregistered ? MF_ALLOW_UNREGISTERED : NULL;
    mf_appendf(command, "mlir-opt %s", unregistered ? MF_ALLOW_UNREGISTERED " " : "");
    mf_append_shell_word(command, flag);
    bool succeeded = mf_append_filtered(output, target, text,
                                        MF_WORDS(((mf_mlir *)target->state)->opt, flag, allowance));
    free(flag);
    return succeeded;
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    mf_buffer command = {0};
    char *flag = least_pipeline_flag(target, evidence),
         *text = mf_module_text(evidence->test->module);
    mf_append_mlir_tool(&command, target, "mlir-opt");
    mf_append(&command, " " MF_ALLOW_UNREGISTERED " ");
    mf_append_shell_word(&command, flag);
    const char *name = mf_write_filter_script(
        target, evidence, command.bytes,
        MF_WORDS(((mf_mlir *)target->state)->opt, MF_ALLOW_UNREGISTERED, flag), text, script);
    free(text);
    free(flag);
    mf_buffer_free(&command);
    return name;
}

const mf_target_def mf_mlir_opt_target = {
    .name = "mlir-opt",
    .usage = "mlir-opt[:PIPELINE]",
    .summary = "upstream MLIR's passes, in random pipelines if none is named",
    .argument = MF_SETTING,
    .engine = "mlir",
    .latitude = MF_STRICT,
    .profile = "dialect: arith",
    .pack = 100,
    .input_sets = 6,
    .gives = MF_MODULES,
    .open = mf_open_mlir,
    .run = run_passes,
    .close = mf_close_mlir,
    .accepts = mf_mlir_accepts,
    .choose_options = choose_pipeline,
    .list_options = list_passes,
    .blame = find_culprits,
    .reproduce = reproduce,
    .show_pass = show_pass,
};
