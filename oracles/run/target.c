#include "oracles/run/target.h"

#include "text/parser.h"

extern const mf_target_def mf_rewrite_target;
extern const mf_target_def mf_graph_passes_target;
extern const mf_target_def mf_lower_target;
extern const mf_target_def mf_native_target;
extern const mf_target_def mf_cc_target;
extern const mf_target_def mf_xla_target;
extern const mf_target_def mf_stablehlo_ref_target;
extern const mf_target_def mf_stablehlo_passes_target;
extern const mf_target_def mf_mlir_opt_target;
extern const mf_target_def mf_mlir_jit_target;
extern const mf_target_def mf_tf_target, mf_tf_grappler_target, mf_tf_xla_target;
extern const mf_target_def mf_tflite_target, mf_tf_passes_target;
extern const mf_target_def mf_opt_target;
extern const mf_target_def mf_run_target;
extern const mf_target_def mf_worker_target;

const mf_target_def *const mf_target_defs[] = {
    // clang-format off
    &mf_rewrite_target,
    &mf_graph_passes_target,
    &mf_lower_target,
    &mf_native_target,
    &mf_cc_target,
    &mf_xla_target,
    &mf_stablehlo_ref_target,
    &mf_stablehlo_passes_target,
    &mf_mlir_opt_target,
    &mf_mlir_jit_target,
    &mf_tf_target,
    &mf_tf_grappler_target,
    &mf_tf_xla_target,
    &mf_tflite_target,
    &mf_tf_passes_target,
    &mf_opt_target,
    &mf_run_target,
    &mf_worker_target,
    NULL,
    // clang-format on
};

/* A message goes into findings, which are filed from one machine and read on another. */
static void drop_directories(char *message) {
    for (char *at = message; (at = strchr(at, '/')); at++) {
        size_t length = strcspn(at, " \t\n'\"`,:;()[]");
        const char *name = (const char *)memrchr(at, '/', length) + 1;
        if ((at == message || strchr(" \t\n'\"`=([", at[-1])) && name > at + 2 &&
            name < at + length)
            memmove(at, name, strlen(name) + 1);
    }
}

void mf_outcome_fail(mf_outcome *outcome, mf_verdict failure, const char *format, ...) {
    mf_error line;
    va_list arguments;
    va_start(arguments, format);
    mf_vfail(&line, MF_OK, MF_NOWHERE, format, arguments);
    va_end(arguments);
    drop_directories(line.message);
    free(outcome->message);
    outcome->message = mf_strdup(line.message);
    outcome->failure = failure;
}

void mf_outcome_read(mf_outcome *outcome, const mf_target *target, const char *printer,
                     mf_span text) {
    mf_stage stage = {0};
    mf_error error;
    outcome->excused =
        mf_parse_module(target->registry, text, 1, target->limits, &stage.module, &error) != MF_OK;
    if (outcome->excused)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "misfold cannot read what %s printed: %s",
                        printer, error.message);
    else
        mf_push(&outcome->stages, stage);
}

void mf_outcome_free(mf_outcome *outcome) {
    mf_tensor_sets_free(&outcome->results);
    MF_EACH (i, outcome->stages) {
        free(outcome->stages.items[i].step);
        mf_module_free(outcome->stages.items[i].module);
    }
    free(outcome->stages.items);
    free(outcome->message);
    *outcome = (mf_outcome){.failure = MF_VERDICT_AGREE};
}

const mf_target_def *mf_find_target(const char *name) {
    const mf_target_def *const *def = mf_target_defs;
    while (*def && !mf_span_is((mf_span){name, strcspn(name, "@:")}, (*def)->name))
        def++;
    return *def;
}

mf_status mf_open_target(mf_target *target, const char *name, mf_error *error) {
    int kind = (int)strcspn(name, "@:"), head = (int)strcspn(name, ":");
    target->name = mf_format("%.*s%s", kind, name, name + head);
    target->build = kind < head ? mf_format("%.*s", head - kind - 1, name + kind + 1) : NULL;
    target->def = mf_find_target(name);
    if (!target->def)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "no target is named '%s'; 'misfold targets' lists them", name);
    const char *colon = strchr(target->name, ':');
    target->argument = colon ? colon + 1 : NULL;
    target->latitude = target->def->latitude;
    if (target->build && (!*target->build || !target->def->engine)) {
        target->def = NULL;
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "in '%s', '@' must stand between a target that has an engine and a version "
                       "or path of that, as in mlir-opt@19",
                       name);
    }
    return target->def->open(target, error);
}

void mf_close_target(mf_target *target) {
    if (target->def && target->def->close)
        target->def->close(target);
    free(target->name);
    free(target->build);
    free(target->version);
    mf_counters_free(&target->counters);
    *target = (mf_target){target->registry, target->limits, target->timeout};
}

/* Where there is no argument, options may stand in for one, and would override another's. */
bool mf_takes_options_of(const mf_target *target, const char *name) {
    const mf_target_def *def = mf_find_target(name);
    return def && mf_streq(def->name, target->def->name) &&
           (!target->argument || strchr(name, ':'));
}
