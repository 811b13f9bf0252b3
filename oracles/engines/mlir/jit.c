/* Lowered to LLVM by upstream MLIR, and run by its JIT. The options are LLVM's level: "O0" or "O2".
 */
#include "oracles/engines/mlir/driver.h"
#include "oracles/engines/mlir/mlir.h"

#include <glob.h>
#include <unistd.h>

#define BUFFERIZE                                                                                  \
    "one-shot-bufferize{bufferize-function-boundaries "                                            \
    "function-boundary-type-conversion=identity-layout-map "

/* In order. Of each row, the first that the version has is taken, if it has any. Newer versions
 * read uninitialised memory under copy-before-write. */
static const char *const lowering[][2] = {
    {"arith-expand"},
    {"convert-elementwise-to-linalg"},
    {"convert-tensor-to-linalg"},
    {"empty-tensor-to-alloc-tensor"},
    {BUFFERIZE "allow-return-allocs-from-loops}",
     BUFFERIZE "allow-return-allocs create-deallocs=0 copy-before-write}"},
    {"func.func(convert-linalg-to-loops)"},
    {"expand-strided-metadata"},
    {"lower-affine"},
    {"convert-math-to-funcs"},
    {"convert-scf-to-cf"},
    {"arith-expand"},
    {"func.func(convert-math-to-llvm)"},
    {"convert-math-to-libm"},
    {"convert-arith-to-llvm"},
    {"convert-index-to-llvm"},
    {"finalize-memref-to-llvm", "convert-memref-to-llvm"},
    {"convert-func-to-llvm"},
    {"convert-cf-to-llvm"},
    {"convert-ub-to-llvm"},
    {"reconcile-unrealized-casts"},
};

static char *find_runner(const mf_mlir *mlir) {
    for (const char *const *name = MF_WORDS("mlir-runner", "mlir-cpu-runner"); *name; name++) {
        char *path = mf_format("%s/%s", mlir->folder, *name);
        if (access(path, X_OK) == 0)
            return path;
        free(path);
    }
    return NULL;
}

/* Strided copies and bf16 need MLIR's support library, which not every package has. */
static char *libraries_flag(const mf_mlir *mlir) {
    char *pattern = mf_format("%s/../lib/libmlir_c_runner_utils.so*", mlir->folder);
    glob_t found = {0};
    char *flag = glob(pattern, 0, NULL, &found) == 0
                     ? mf_format("--shared-libs=%s", found.gl_pathv[0])
                     : NULL;
    globfree(&found);
    free(pattern);
    return flag;
}

static const char *level_flag(const char *options) {
    return mf_streq(options, "O2") ? "--O2" : "--O0";
}

/* The caller frees it. */
static char *lowering_pipeline(const mf_target *target) {
    mf_buffer pipeline = {0};
    for (int i = 0; i < MF_COUNT(lowering); i++) {
        const char *pass = lowering[i][mf_mlir_has(target, lowering[i][0]) ? 0 : 1];
        if (pass)
            mf_appendf(&pipeline, "%s%s", pipeline.length ? "," : "", pass);
    }
    return mf_buffer_take(&pipeline);
}

static mf_status open_jit(mf_target *target, mf_error *error) {
    MF_TRY(mf_open_mlir(target, error));
    mf_mlir *mlir = target->state;
    mlir->runner = find_runner(mlir);
    mlir->libraries = libraries_flag(mlir);
    return mlir->runner ? MF_OK
                        : mf_engine_missing(&mf_mlir_engine, "it has no mlir-runner", error);
}

static mf_status run_jit(mf_target *target, const mf_case *test, const char *options,
                         mf_outcome *outcome, mf_error *error) {
    mf_buffer text = {0};
    if (mf_write_driver(test, &text, error) != MF_OK) {
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s", error->message);
        outcome->excused = true;
        return MF_OK;
    }
    const mf_mlir *mlir = target->state;
    char *pipeline = lowering_pipeline(target);
    mf_process lowered = {0}, ran = {0};
    mf_status status =
        mf_run_mlir_opt(target, pipeline, mf_buffer_span(&text), &lowered, outcome, error);
    if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE)
        status = mf_run_filter(target, "mlir-runner",
                               MF_WORDS(mlir->runner, "-e", MF_DRIVER, "--entry-point-result=void",
                                        level_flag(options), mlir->libraries),
                               mf_buffer_span(&lowered.received), &ran, outcome, error);
    if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE &&
        !mf_read_driver_output(test, mf_buffer_text(&ran.received), &outcome->results))
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED,
                        "misfold cannot read what mlir-runner printed");
    mf_process_free(&ran);
    mf_process_free(&lowered);
    free(pipeline);
    mf_buffer_free(&text);
    return status;
}

static void choose_level(const mf_target *target, mf_choices *choices, mf_buffer *options) {
    mf_append(options, mf_chance(choices, 40) ? "O2" : "");
}

static void list_levels(const mf_target *target, mf_strings *options) {
    mf_push(options, mf_strdup("O2"));
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    const mf_mlir *mlir = target->state;
    char *pipeline = lowering_pipeline(target), *flag = mf_pipeline_flag(pipeline);
    mf_buffer text = {0}, pipe = {0}, command = {0};
    mf_write_driver(evidence->test, &text, &(mf_error){0});
    mf_append(&pipe, "lowered=$(");
    mf_append_mlir_tool(&pipe, target, "mlir-opt");
    mf_append(&pipe, " ");
    mf_append_shell_word(&pipe, flag);
    mf_append(&pipe, ") && printf %s \"$lowered\" | ");
    mf_append_mlir_tool(&pipe, target, strrchr(mlir->runner, '/') + 1);
    mf_appendf(&pipe, " -e " MF_DRIVER " --entry-point-result=void %s",
               level_flag(evidence->options));
    if (mlir->libraries) {
        mf_append(&pipe, " --shared-libs=");
        mf_append_mlir_tool(&pipe, target, strstr(mlir->libraries, "../lib/libmlir_c_runner"));
    }
    char *setting = mf_format("MISFOLD_MLIR_BIN=%s", mlir->folder);
    mf_append(&command, "sh -c ");
    mf_append_shell_word(&command, pipe.bytes);
    const char *name = mf_write_filter_script(target, evidence, command.bytes,
                                              MF_WORDS("env", setting, "sh", "-c", pipe.bytes),
                                              mf_buffer_text(&text), script);
    mf_buffer_free(&command);
    mf_buffer_free(&pipe);
    mf_buffer_free(&text);
    free(setting);
    free(flag);
    free(pipeline);
    return name;
}

const mf_target_def mf_mlir_jit_target = {
    .name = "mlir-jit",
    .usage = "mlir-jit",
    .summary = "lowered to LLVM by upstream MLIR, and run",
    .engine = "mlir",
    .latitude = MF_STRICT,
    .profile = "dialect: arith",
    .pack = 10,
    .input_sets = 2,
    .open = open_jit,
    .run = run_jit,
    .close = mf_close_mlir,
    .accepts = mf_mlir_accepts,
    .choose_options = choose_level,
    .list_options = list_levels,
    .reproduce = reproduce,
};
