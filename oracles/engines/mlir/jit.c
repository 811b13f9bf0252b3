/* Lowered to LLVM by upstream MLIR, and run by its JIT. The options are "O2" for LLVM's optimiser,
 * or else a pipeline, which stands in for the target's own. */
#include "oracles/engines/mlir/driver.h"
#include "oracles/engines/mlir/mlir.h"
#include "oracles/engines/mlir/passes.h"
#include "oracles/run/blame.h"
#include "reduce/pipeline.h"

#include <glob.h>
#include <unistd.h>

#define BUFFERIZE                                                                                  \
    "one-shot-bufferize{bufferize-function-boundaries "                                            \
    "function-boundary-type-conversion=identity-layout-map "
#define LOWER_PACKS(kind) "transform-interpreter{entry-point=misfold.lower_" kind "}"

/* In order, for a module that has what the row needs. Of each row, the first that the version has
 * is taken, if it has any. Newer versions read uninitialised memory under copy-before-write. */
static const struct {
    mf_forms needs; /* 0 for any module */
    const char *texts[2];
} lowering[] = {
    {MF_HAS_TOSA, {"func.func(tosa-to-scf)"}},
    {MF_HAS_TOSA, {"func.func(tosa-to-linalg-named)"}},
    {MF_HAS_TOSA, {"func.func(tosa-to-linalg)"}},
    {MF_HAS_TOSA, {"tosa-to-tensor"}},
    {MF_HAS_TOSA, {"tosa-to-arith{include-apply-rescale}"}},
    {MF_HAS_PACKS, {LOWER_PACKS("pack")}},
    {MF_HAS_PACKS, {LOWER_PACKS("unpack")}},
    {MF_HAS_VECTORS, {"func.func(lower-vector-mask)"}},
    {MF_HAS_VECTORS,
     {"func.func(lower-vector-multi-reduction)",
      "func.func(test-vector-multi-reduction-lowering-patterns)"}},
    {MF_HAS_VECTORS, {"func.func(test-vector-scan-lowering)"}},
    {0, {"arith-expand"}},
    {0, {"convert-elementwise-to-linalg"}},
    {0, {"convert-tensor-to-linalg"}},
    {0, {"empty-tensor-to-alloc-tensor"}},
    {0,
     {BUFFERIZE "allow-return-allocs-from-loops}",
      BUFFERIZE "allow-return-allocs create-deallocs=0 copy-before-write}"}},
    {MF_HAS_BUFFERIZED, {"bufferization-lower-deallocations"}},
    {MF_HAS_BUFFERS, {"convert-bufferization-to-memref"}},
    {MF_HAS_BUFFERS, {"expand-realloc"}},
    {MF_HAS_BUFFERS, {"memref-expand"}},
    {0, {"func.func(convert-linalg-to-loops)"}},
    {MF_HAS_FORALL, {"scf-forall-to-for"}},
    {MF_HAS_MAPS, {"affine-expand-index-ops"}},
    {MF_HAS_NESTS, {"lower-affine"}},
    {MF_HAS_VECTORS, {"convert-vector-to-scf"}},
    {0, {"expand-strided-metadata"}},
    {0, {"lower-affine"}},
    {0, {"convert-math-to-funcs"}},
    {0, {"convert-scf-to-cf"}},
    {0, {"arith-expand"}},
    {MF_HAS_VECTORS, {"convert-vector-to-llvm"}},
    {0, {"func.func(convert-math-to-llvm)"}},
    {0, {"convert-math-to-libm"}},
    {MF_HAS_VECTORS, {"convert-vector-to-llvm"}},
    {0, {"convert-arith-to-llvm"}},
    {0, {"convert-index-to-llvm"}},
    {0, {"finalize-memref-to-llvm", "convert-memref-to-llvm"}},
    {0, {"convert-func-to-llvm"}},
    {0, {"convert-cf-to-llvm"}},
    {0, {"convert-ub-to-llvm"}},
    {0, {"reconcile-unrealized-casts"}},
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

static const char *own_pipeline(const mf_target *target, const char *options) {
    return *options && !mf_streq(options, "O2") ? options : target->argument;
}

/* `own`, which may be NULL, and then the lowering. The caller frees it. */
static char *whole_pipeline(const mf_target *target, const mf_case *test, const char *own) {
    static const char anchor[] = "builtin.module(";
    mf_buffer pipeline = {0};
    mf_forms forms = mf_forms_of(test->module);
    if (own) {
        bool anchored = mf_starts_with(own, anchor) && mf_ends_with(own, ")");
        size_t start = anchored ? strlen(anchor) : 0;
        mf_append_bytes(&pipeline, own + start, strlen(own) - start - anchored);
        /* Nothing says what the passes make, but none makes tosa. */
        forms |= ~(mf_forms)MF_HAS_TOSA;
    }
    for (int i = 0; i < MF_COUNT(lowering); i++) {
        if (lowering[i].needs && !(lowering[i].needs & forms))
            continue;
        const char *const *texts = lowering[i].texts;
        const char *pass = lowering[i].needs == MF_HAS_PACKS ? mf_mlir_spelling(target, texts[0])
                           : mf_mlir_has(target, texts[0])   ? texts[0]
                           : texts[1] && mf_mlir_has(target, texts[1]) ? texts[1]
                                                                       : NULL;
        if (pass)
            mf_appendf(&pipeline, "%s%s", pipeline.length ? "," : "", pass);
    }
    return mf_buffer_take(&pipeline);
}

static mf_status open_jit(mf_target *target, mf_error *error) {
    if (target->argument)
        mf_aim_at_pipeline(target, target->argument);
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
    char *pipeline = whole_pipeline(target, test, own_pipeline(target, options));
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

static void choose_level(const mf_target *target, mf_batch batch, mf_choices *choices,
                         mf_buffer *options) {
    mf_append(options, mf_chance(choices, 40) ? "O2" : "");
}

static void list_levels(const mf_target *target, mf_strings *options) {
    mf_push(options, mf_strdup("O2"));
}

/* Neither LLVM's optimiser nor the lowering alone may be to blame. */
static void find_culprits(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    if (target->argument && mf_fails_under(target, evidence, "") &&
        !mf_fails_under(target, evidence, "strip-debuginfo"))
        mf_blame_pipeline(target, evidence, target->argument, blame);
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    const mf_mlir *mlir = target->state;
    char *pipeline =
             whole_pipeline(target, evidence->test,
                            mf_guilty_pipeline(evidence, own_pipeline(target, evidence->options))),
         *flag = mf_pipeline_flag(pipeline);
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
    char *input = mf_with_scripts(pipeline, mf_buffer_span(&text));
    const char *name =
        mf_write_filter_script(target, evidence, command.bytes,
                               MF_WORDS("env", setting, "sh", "-c", pipe.bytes), input, script);
    free(input);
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
    .usage = "mlir-jit[:PIPELINE]",
    .summary = "after any pipeline, lowered to LLVM by upstream MLIR, and run",
    .argument = MF_SETTING,
    .engine = "mlir",
    .latitude = MF_STRICT,
    .profile = "dialect: arith\n"
               "habits: any-dialect",
    .pack = 10,
    .input_sets = 2,
    .open = open_jit,
    .run = run_jit,
    .close = mf_close_mlir,
    .accepts = mf_mlir_accepts,
    .choose_options = choose_level,
    .list_options = list_levels,
    .blame = find_culprits,
    .reproduce = reproduce,
};
