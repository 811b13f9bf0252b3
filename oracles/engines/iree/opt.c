/* The passes in IREE's wheel, which follows LLVM's main branch. It is driven as mlir-opt is. */
#include "oracles/engines/iree/iree.h"
#include "oracles/engines/mlir/mlir.h"
#include "oracles/engines/mlir/passes.h"

extern const mf_target_def mf_mlir_opt_target;

static mf_status open_opt(mf_target *target, mf_error *error) {
    mf_mlir *mlir = target->state = mf_alloc(1, sizeof *mlir);
    mlir->command =
        "\"$(\"${MISFOLD_IREE_PYTHON:-python3}\" -c '" MF_IREE_FIND_TOOLS "')/iree-opt\"";
    if (target->argument)
        mf_aim_at_pipeline(target, target->argument);
    MF_TRY(mf_find_iree_tool(target, "iree-opt", &mlir->opt, error));
    mf_keep_tool_loaded(target, mlir->opt);
    return MF_OK;
}

static mf_status run(mf_target *target, const mf_case *test, const char *options,
                     mf_outcome *outcome, mf_error *error) {
    return mf_mlir_opt_target.run(target, test, options, outcome, error);
}

static void choose_options(const mf_target *target, mf_batch batch, mf_choices *choices,
                           mf_buffer *options) {
    mf_mlir_opt_target.choose_options(target, batch, choices, options);
}

static void blame(mf_target *target, const mf_evidence *evidence, mf_blame *culprits) {
    mf_mlir_opt_target.blame(target, evidence, culprits);
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_mlir_opt_target.reproduce(target, evidence, script);
}

static bool show_pass(mf_target *target, const mf_evidence *evidence, const char *text,
                      mf_buffer *command, mf_buffer *output) {
    return mf_mlir_opt_target.show_pass(target, evidence, text, command, output);
}

const mf_target_def mf_iree_opt_target = {
    .name = "iree-opt",
    .usage = "iree-opt[:PIPELINE]",
    .summary = "the passes in IREE's wheel: its own, and those of a recent LLVM",
    .argument = MF_SETTING,
    .engine = "iree",
    .latitude = MF_STRICT,
    .profile = "dialect: arith, tosa\n"
               "habits: any-dialect",
    .pack = 50,
    .input_sets = 6,
    .gives = MF_MODULES,
    .open = open_opt,
    .run = run,
    .close = mf_close_mlir,
    .accepts = mf_mlir_accepts,
    .choose_options = choose_options,
    .list_passes = mf_list_mlir_passes,
    .blame = blame,
    .reproduce = reproduce,
    .show_pass = show_pass,
};
