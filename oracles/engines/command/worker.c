/* Any program that speaks the worker protocol. */
#include "oracles/run/worker.h"
#include "eval/edit.h"
#include "oracles/engines/command/command.h"

typedef struct {
    mf_worker worker;
    const char *arguments[4];
} user_worker;

static mf_worker *worker_of(const mf_target *target) {
    return &((user_worker *)target->state)->worker;
}

static mf_status open_worker(mf_target *target, mf_error *error) {
    user_worker *state = target->state = mf_alloc(1, sizeof *state);
    *state = (user_worker){.arguments = {"sh", "-c", target->argument}};
    state->worker.command = mf_user_command(target, state->arguments);
    state->worker.command.most_output =
        MF_MAX(target->limits->of[MF_LIMIT_MEMORY], target->limits->of[MF_LIMIT_FILE_SIZE]);
    if (mf_worker_start(&state->worker, error) != MF_OK)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "the target '%s' does not start: %s",
                       target->name, error->message);
    mf_set_version(target, state->worker.engine);
    return MF_OK;
}

static mf_status run_worker(mf_target *target, const mf_case *test, const char *options,
                            mf_outcome *outcome, mf_error *error) {
    mf_case copy;
    mf_request request = {"run", json_object(), mf_module_with_main(test, &copy), &test->inputs};
    mf_status status =
        mf_worker_ask(worker_of(target), &request, target->timeout, outcome, NULL, error);
    mf_weigh_failure(target, outcome->message, outcome);
    json_decref(request.options);
    mf_case_free(&copy);
    return status;
}

static void reset_worker(mf_target *target, bool wholly) {
    mf_worker_stop(worker_of(target));
}

static void close_worker(mf_target *target) {
    mf_worker_free(worker_of(target));
    free(target->state);
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_reproduce_with_command(target, evidence, "ask_worker", script);
}

const mf_target_def mf_worker_target = {
    .name = "worker",
    .usage = "worker:COMMAND",
    .summary = "a program that stays up, and speaks the worker protocol",
    .latitude = MF_RELAXED,
    .profile = "dialect: stablehlo\n"
               "habits: any-dialect",
    .pack = 10,
    .input_sets = 4,
    .argument = MF_COMMAND,
    .open = open_worker,
    .run = run_worker,
    .close = close_worker,
    .reset = reset_worker,
    .reproduce = reproduce,
};
