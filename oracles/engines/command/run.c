/* Any shell command that runs a module: it gets a folder with module.mlir and in0.npy, ..., and
 * writes out0.npy, ... there. */
#include "base/crash.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "eval/edit.h"
#include "format/case_file.h"
#include "format/npy.h"
#include "oracles/engines/command/command.h"
#include "text/printer.h"

#include <unistd.h>

static mf_status open_command(mf_target *target, mf_error *error) {
    return mf_scratch_directory(&(const char *){NULL}, error);
}

static mf_status write_inputs(const char *folder, const char *text, const mf_tensors *inputs,
                              mf_error *error) {
    mf_tensors leaves = {0};
    MF_EACH (i, *inputs)
        mf_flatten(inputs->items[i], &leaves);
    mf_status status = mf_write_file_in(folder, "module.mlir", mf_span_of(text), error);
    for (int i = 0; i < leaves.count && status == MF_OK; i++) {
        mf_buffer bytes = {0};
        char *name = mf_format("in%d.npy", i);
        if ((status = mf_append_npy(&bytes, leaves.items[i], error)) == MF_OK)
            status = mf_write_file_in(folder, name, mf_buffer_span(&bytes), error);
        mf_buffer_free(&bytes);
        free(name);
    }
    mf_tensors_free(&leaves);
    return status;
}

/* The folder has a new name each time, and one cause must have one message. */
static void fail_without(const char *folder, mf_outcome *outcome, mf_verdict failure,
                         const char *opening, mf_span words) {
    mf_buffer line = {0};
    size_t length = strlen(folder);
    for (const char *at; (at = memmem(words.start, words.length, folder, length));) {
        size_t before = (size_t)(at - words.start);
        mf_appendf(&line, "%.*sFOLDER", (int)before, words.start);
        words = (mf_span){at + length, words.length - before - length};
    }
    mf_outcome_fail(outcome, failure, "%s%s%.*s", opening, mf_buffer_text(&line),
                    MF_SPAN_ARGS(words));
    mf_buffer_free(&line);
}

static void read_outputs(const mf_target *target, const mf_case *test, const char *folder,
                         mf_outcome *outcome) {
    mf_types types = mf_signature(test->entry)->results;
    mf_strings paths = {0};
    char *next;
    while (access(next = mf_format("%s/out%d.npy", folder, paths.count), F_OK) == 0)
        mf_push(&paths, next);
    free(next);
    mf_tensors results = {0};
    mf_error error;
    if (!paths.count && types.count)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "the command wrote no out0.npy");
    else if (paths.count &&
             mf_read_values(test, &(mf_value_list){&paths, "result", NULL, target->limits}, types,
                            &results, &error) != MF_OK)
        fail_without(folder, outcome, MF_VERDICT_UNSUPPORTED, "", mf_span_of(error.message));
    mf_push(&outcome->results, results);
    mf_strings_free(&paths);
}

/* Python names its exception after the frames, which are indented. */
static mf_span complaint_of(const mf_process *process) {
    mf_span exception = {0}, first_error = {0};
    bool in_traceback = false;
    for (mf_span rest = mf_buffer_span(&process->log); rest.length;) {
        mf_span line = mf_split(&rest, '\n');
        if (in_traceback && line.length && line.start[0] != ' ')
            exception = mf_trim(line);
        in_traceback =
            mf_starts_with(line.start, "Traceback (") || (in_traceback && line.start[0] == ' ');
        if (!first_error.length && memmem(line.start, line.length, "error: ", strlen("error: ")))
            first_error = mf_trim(line);
    }
    return exception.length ? exception : first_error.length ? first_error : mf_last_words(process);
}

static void describe_failure(const mf_process *process, const char *folder, mf_outcome *outcome) {
    int signal = outcome->signal = mf_fatal_signal(process);
    bool died = signal != 0;
    mf_span report = mf_find_sanitizer_report(mf_buffer_text(&process->log));
    if (report.length) {
        fail_without(folder, outcome, MF_VERDICT_CRASH, "", report);
        return;
    }
    mf_span words = died ? mf_last_words(process) : complaint_of(process);
    char *opening = died           ? mf_format("the command died of signal %d (%s)%s", signal,
                                               strsignal(signal), words.length ? ": " : "")
                    : words.length ? mf_strdup("the command reports: ")
                                   : mf_format("the command ends with exit status %d",
                                               mf_shell_status(process));
    fail_without(folder, outcome, died ? MF_VERDICT_CRASH : MF_VERDICT_UNSUPPORTED, opening, words);
    free(opening);
}

static mf_status run_in(const mf_target *target, const mf_case *test, const char *folder,
                        mf_outcome *outcome, mf_error *error) {
    char *script = mf_format("%.*s \"$1\"", MF_SPAN_ARGS(mf_trim(mf_span_of(target->argument))));
    const char *const *arguments = MF_WORDS("sh", "-c", script, "sh", folder);
    mf_command command = mf_user_command(target, arguments);
    mf_process process = {0};
    mf_status status = mf_process_run(&process, &command, mf_span_of(""), target->timeout, error);
    if (status == MF_TIMED_OUT) {
        mf_outcome_fail(outcome, MF_VERDICT_TIMEOUT, "the command %s", error->message);
        status = MF_OK;
    } else if (status == MF_OK && mf_command_was_missing(&process)) {
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "the target '%s' cannot run: %.*s",
                         target->name, MF_SPAN_ARGS(mf_last_words(&process)));
    } else if (status == MF_OK && !mf_process_succeeded(&process)) {
        describe_failure(&process, folder, outcome);
    } else if (status == MF_OK) {
        read_outputs(target, test, folder, outcome);
    }
    mf_weigh_failure(target, mf_buffer_text(&process.log), outcome);
    mf_process_free(&process);
    free(script);
    return status;
}

static mf_status run_set(const mf_target *target, const mf_case *test, const char *text, int set,
                         mf_outcome *outcome, mf_error *error) {
    char *folder;
    MF_TRY(mf_make_temporary_directory(NULL, &folder, error));
    mf_status status = write_inputs(folder, text, &test->inputs.items[set], error);
    if (status == MF_OK)
        status = run_in(target, test, folder, outcome, error);
    mf_remove_tree(folder);
    free(folder);
    return status;
}

static mf_status run_command(mf_target *target, const mf_case *test, const char *options,
                             mf_outcome *outcome, mf_error *error) {
    mf_case copy;
    char *text = mf_module_text(mf_module_with_main(test, &copy));
    mf_status status = MF_OK;
    for (int set = 0;
         set < test->inputs.count && status == MF_OK && outcome->failure == MF_VERDICT_AGREE; set++)
        status = run_set(target, test, text, set, outcome, error);
    if (outcome->failure != MF_VERDICT_AGREE)
        mf_tensor_sets_free(&outcome->results);
    mf_case_free(&copy);
    free(text);
    return status;
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_reproduce_with_command(target, evidence, "run_in_folder", script);
}

const mf_target_def mf_run_target = {
    .name = "run",
    .usage = "run:COMMAND",
    .summary = "a shell command that runs the module in a folder on the .npy files there",
    .latitude = MF_RELAXED,
    .profile = "dialect: stablehlo\n"
               "habits: any-dialect",
    .pack = 10,
    .argument = MF_COMMAND,
    .open = open_command,
    .run = run_command,
    .reproduce = reproduce,
};
