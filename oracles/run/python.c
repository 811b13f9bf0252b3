#include "oracles/run/python.h"

#include "base/interrupt.h"

extern const char mf_bootstrap_py[], mf_protocol_py[], mf_arrays_py[];

/* Engines leak, so a worker may grow well past what one case needs. */
#define LEAST_MEMORY_BOUND (INT64_C(16) << 30)

static void add_arguments(mf_python_state *state, const char *const *arguments) {
    for (; *arguments; arguments++)
        mf_push(&state->arguments, *arguments);
}

mf_status mf_python_open(mf_target *target, const mf_python_library *library, size_t size,
                         mf_error *error) {
    mf_python_state *state = target->state = mf_alloc(1, size);
    MF_TRY(mf_find_engine_build(library->engine, target->build, &state->python, error));
    target->released = mf_is_release(state->python);
    add_arguments(state, MF_WORDS(state->python, "-c", mf_bootstrap_py));
    add_arguments(state, library->modules);
    add_arguments(state, MF_WORDS("protocol", mf_protocol_py, "arrays", mf_arrays_py));
    mf_push(&state->arguments, NULL);
    target->settings = library->engine->settings;
    /* A worker that is killed cannot remove its own temporary files. */
    const char *scratch;
    if (mf_scratch_directory(&scratch, error) == MF_OK) {
        mf_push(&state->environment, mf_strdup("TMPDIR"));
        mf_push(&state->environment, mf_format("TMPDIR=%s", scratch));
    }
    mf_engine_environment(library->engine, &state->environment);
    int64_t most = MF_MAX(2 * target->limits->of[MF_LIMIT_MEMORY], LEAST_MEMORY_BOUND);
    state->worker.command = (mf_command){state->arguments.items,
                                         (const char *const *)state->environment.items, most, most};
    if (mf_worker_start(&state->worker, error) != MF_OK) {
        mf_fail(error, MF_MISSING, MF_NOWHERE, "%s does not load in %s (%.300s)", library->library,
                state->python, error->message);
        return mf_engine_missing(library->engine, error->message, error);
    }
    target->version = mf_strdup(state->worker.engine);
    return MF_OK;
}

void mf_python_reset(mf_target *target, bool wholly) {
    (wholly ? mf_worker_stop : mf_worker_renew)(&((mf_python_state *)target->state)->worker);
}

void mf_python_close(mf_target *target) {
    mf_python_state *state = target->state;
    mf_worker_free(&state->worker);
    free(state->arguments.items);
    mf_strings_free(&state->environment);
    mf_arena_free(&state->arena);
    free(state->python);
    free(state);
}

mf_status mf_python_ask(mf_target *target, const mf_request *request, mf_outcome *outcome,
                        mf_buffer *text, mf_error *error) {
    mf_status status = mf_worker_ask(&((mf_python_state *)target->state)->worker, request,
                                     target->timeout, outcome, text, error);
    if (outcome->failure == MF_VERDICT_UNSUPPORTED && mf_starts_with(outcome->message, "INTERNAL"))
        outcome->failure = MF_VERDICT_CRASH;
    json_decref(request->options);
    return status;
}
