#include "oracles/targets/jaxlib.h"

#include "eval/edit.h"

extern const char mf_bootstrap_py[], mf_jaxlib_worker_py[], mf_protocol_py[], mf_arrays_py[];

const mf_engine mf_jaxlib_engine = {"xla", "MISFOLD_XLA_PYTHON", false, "bin", "python3"};

#define MEMORY_CAP (INT64_C(16) << 30)

typedef struct {
    mf_worker worker;
    char *python;
    const char *arguments[14];
} jaxlib;

mf_status mf_jaxlib_open(mf_target *target, mf_error *error) {
    static const char *const environment[] = {"JAX_PLATFORMS=cpu", "NO_GCE_CHECK=true",
                                              "OPENBLAS_NUM_THREADS=1", NULL};
    jaxlib *state = target->state = mf_alloc(1, sizeof *state);
    MF_TRY(mf_find_engine_build(&mf_jaxlib_engine, target->build, &state->python, error));
    const char *arguments[MF_COUNT(state->arguments)] = {
        state->python,          "-c",         mf_bootstrap_py,  "jaxlib_worker",
        mf_jaxlib_worker_py,    "protocol",   mf_protocol_py,   "arrays",
        mf_arrays_py,           "xla_engine", mf_xla_engine_py, "stablehlo_engine",
        mf_stablehlo_engine_py,
    };
    memcpy(state->arguments, arguments, sizeof arguments);
    state->worker.command = (mf_command){state->arguments, environment, MEMORY_CAP};
    if (mf_worker_start(&state->worker, error) != MF_OK) {
        mf_fail(error, MF_MISSING, MF_NOWHERE, "jaxlib does not load in %s (%.300s)", state->python,
                error->message);
        return mf_engine_missing(&mf_jaxlib_engine, error->message, error);
    }
    target->version = mf_strdup(state->worker.engine);
    return MF_OK;
}

void mf_jaxlib_reset(mf_target *target) {
    mf_worker_stop(&((jaxlib *)target->state)->worker);
}

void mf_jaxlib_close(mf_target *target) {
    jaxlib *state = target->state;
    mf_worker_free(&state->worker);
    free(state->python);
    free(state);
}

mf_status mf_jaxlib_ask(mf_target *target, const char *action, json_t *options, const mf_case *test,
                        mf_outcome *outcome, mf_buffer *text, mf_error *error) {
    mf_case copy = {0};
    mf_request request = {action, options,
                          mf_streq(action, "transform") ? test->module
                                                        : mf_module_with_main(test, &copy),
                          text ? NULL : &test->inputs};
    mf_status status = mf_worker_ask(&((jaxlib *)target->state)->worker, &request, target->timeout,
                                     outcome, text, error);
    if (outcome->failure == MF_VERDICT_UNSUPPORTED && mf_starts_with(outcome->message, "INTERNAL"))
        outcome->failure = MF_VERDICT_CRASH;
    json_decref(options);
    mf_case_free(&copy);
    return status;
}

const char *mf_jaxlib_reproduce(const mf_target *target, const mf_evidence *evidence,
                                const char *engine_source, const char *function, json_t *options,
                                mf_buffer *script) {
    mf_case copy;
    mf_append_repro_script(script, target, evidence,
                           &(mf_repro){engine_source, function,
                                       mf_module_with_main(evidence->test, &copy), options, NULL});
    json_decref(options);
    mf_case_free(&copy);
    return "repro.py";
}
