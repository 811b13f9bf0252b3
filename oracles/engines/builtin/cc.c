/* The case lowered to C, built by the user's compiler and run as a child process. */
#include "base/file.h"
#include "base/process.h"
#include "oracles/engines/builtin/lowered.h"

/* Fails the outcome unless the command runs to a good end. */
static mf_status run_child(const mf_target *target, const char *what, const char *const *arguments,
                           mf_process *process, mf_outcome *outcome, mf_error *error) {
    mf_command command = mf_limited_command(arguments, NULL, target->limits);
    mf_status status = mf_process_run(process, &command, mf_span_of(""), target->timeout, error);
    if (status == MF_INTERRUPTED || (status == MF_OK && mf_process_succeeded(process)))
        return status;
    mf_buffer ending = {0};
    mf_describe_ending(process, &ending);
    mf_span log = mf_trim(mf_buffer_span(&process->log)), line = mf_split(&log, '\n');
    if (status == MF_TIMED_OUT)
        mf_outcome_fail(outcome, MF_VERDICT_TIMEOUT, "%s %s", what, error->message);
    else if (status != MF_OK)
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "%s", error->message);
    else
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "%s ended with %s%s%.*s", what,
                        mf_buffer_text(&ending), line.length ? ": " : "", MF_SPAN_ARGS(line));
    mf_buffer_free(&ending);
    return MF_OK;
}

/* Leaves what the program wrote in `process`. Jobs share the target, so each run has a folder. */
static mf_status build_and_run(const mf_target *target, const char *source, mf_process *process,
                               mf_outcome *outcome, mf_error *error) {
    char *folder;
    MF_TRY(mf_make_temporary_directory(NULL, &folder, error));
    char *script = mf_format("%s" MF_C_COMPILE_ARGUMENTS, target->argument),
         *program = mf_format("%s/case", folder);
    mf_status status = mf_write_file_in(folder, "case.c", mf_span_of(source), error);
    if (status == MF_OK)
        status = run_child(target, "the compiler", MF_WORDS("sh", "-c", script, "sh", folder),
                           process, outcome, error);
    if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE)
        status = run_child(target, "the compiled code", MF_WORDS(program), process, outcome, error);
    mf_remove_tree(folder);
    free(program);
    free(script);
    free(folder);
    return status;
}

/* A program that prints its compiler's version shows too that the command works. */
static mf_status open_cc(mf_target *target, mf_error *error) {
    static const char *const probe =
        "#include <stdio.h>\n"
        "#ifndef __VERSION__\n#define __VERSION__ \"unknown\"\n#endif\n"
        "int main(void) { return fputs(__VERSION__, stdout) < 0; }\n";
    mf_list_c_lowerings(target);
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_process process = {0};
    mf_status status = build_and_run(target, probe, &process, &outcome, error);
    if (status == MF_OK && outcome.failure != MF_VERDICT_AGREE)
        status = mf_fail(error, MF_MISSING, MF_NOWHERE, "'%s' cannot build a C program: %s",
                         target->argument, outcome.message);
    mf_set_version(target, mf_buffer_text(&process.received));
    mf_process_free(&process);
    mf_outcome_free(&outcome);
    return status;
}

static void read_outputs(const mf_case *test, const mf_c_outputs *shapes, const mf_buffer *output,
                         mf_outcome *outcome) {
    size_t size = (1 + mf_c_output_count(shapes)) * sizeof(uint64_t);
    if (output->length != size * (size_t)test->inputs.count)
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "the compiled code wrote %zu bytes, not %zu",
                        output->length, size * (size_t)test->inputs.count);
    uint64_t *words = mf_alloc(1, size);
    for (int i = 0; i < test->inputs.count && outcome->failure == MF_VERDICT_AGREE; i++) {
        memcpy(words, output->bytes + (size_t)i * size, size);
        mf_c_take_outputs(shapes, words[0], words + 1, outcome);
    }
    free(words);
}

static mf_status run_cc(mf_target *target, const mf_case *test, const char *options,
                        mf_outcome *outcome, mf_error *error) {
    mf_buffer source = {0};
    mf_process process = {0};
    mf_c_outputs shapes = {0};
    if (!mf_case_to_c(target, test, &source, &shapes, outcome))
        return MF_OK;
    mf_append_c_main(&source, target, test, &shapes);
    mf_status status = build_and_run(target, source.bytes, &process, outcome, error);
    if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE)
        read_outputs(test, &shapes, &process.received, outcome);
    free(shapes.items);
    mf_process_free(&process);
    mf_buffer_free(&source);
    return status;
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_reproduce_in_c(target, target->argument, evidence, script);
}

const mf_target_def mf_cc_target = {
    .name = "cc",
    .usage = "cc:COMMAND",
    .summary = "misfold's own lowering to C, built by a C compiler",
    .latitude = MF_STRICT,
    .profile = "dialect: stablehlo, arith, tf",
    .pack = 8,
    .input_sets = 4,
    .argument = MF_COMMAND,
    .open = open_cc,
    .run = run_cc,
    .accepts = mf_c_accepts,
    .reproduce = reproduce,
};
