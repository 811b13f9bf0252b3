#include "oracles/targets/filter.h"

#include "base/crash.h"
#include "text/parser.h"
#include "text/printer.h"

#include <sys/wait.h>

/* How a shell reports that its command died of a signal. */
enum { SIGNAL_BASE = 128, LAST_SIGNAL = 31 };

static mf_command command_for(const char *const *arguments) {
    static const char *const environment[] = {"LLVM_DISABLE_SYMBOLIZATION=1", NULL};
    return (mf_command){arguments, environment, INT64_C(4) << 30};
}

/* As `$?` has it. */
static int shell_status(const mf_process *process) {
    int status = process->wait_status;
    return WIFSIGNALED(status) ? SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}

/* Without the place in the input, so that one cause has one message. */
static mf_span first_complaint(const char *log, bool died) {
    mf_span complaint = mf_find_complaint(log);
    return complaint.length || died ? complaint : mf_trim((mf_span){log, strcspn(log, "\n")});
}

mf_status mf_run_filter(const mf_target *target, const char *name, const char *const *arguments,
                        mf_span text, mf_process *process, mf_outcome *outcome, mf_error *error) {
    mf_command command = command_for(arguments);
    mf_status status = mf_process_run(process, &command, text, target->timeout, error);
    if (status == MF_TIMED_OUT) {
        mf_outcome_fail(outcome, MF_VERDICT_TIMEOUT, "%s gave no answer in %g s", name,
                        target->timeout);
        return MF_OK;
    }
    if (status != MF_OK || mf_process_succeeded(process))
        return status;
    int signal = shell_status(process) - SIGNAL_BASE;
    bool died = WIFSIGNALED(process->wait_status) || (signal > 0 && signal <= LAST_SIGNAL);
    mf_span complaint = first_complaint(mf_buffer_text(&process->log), died);
    mf_buffer stack = {0};
    mf_append_stack(&stack, mf_buffer_text(&process->log));
    if (died)
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "%s died of signal %d (%s)%s%s%.*s", name,
                        signal, strsignal(signal), mf_buffer_text(&stack),
                        complaint.length ? ": " : "", MF_SPAN_ARGS(complaint));
    else if (complaint.length)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s reports: %.*s", name,
                        MF_SPAN_ARGS(complaint));
    else
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s ends with exit status %d", name,
                        shell_status(process));
    mf_buffer_free(&stack);
    return MF_OK;
}

void mf_read_filtered(const mf_target *target, const char *name, const mf_process *process,
                      mf_outcome *outcome) {
    mf_stage stage = {0};
    mf_error error;
    if (mf_parse_module(target->registry, mf_buffer_span(&process->received), 1, target->limits,
                        &stage.module, &error) == MF_OK)
        mf_push(&outcome->stages, stage);
    else
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "misfold cannot read what %s printed: %s",
                        name, error.message);
}

void mf_append_filtered(mf_buffer *output, const mf_target *target, const mf_case *test,
                        const char *const *arguments) {
    char *text = mf_module_text(test->module);
    mf_process process = {0};
    mf_command command = command_for(arguments);
    if (mf_process_run(&process, &command, mf_span_of(text), target->timeout, &(mf_error){0}) ==
            MF_OK &&
        mf_process_succeeded(&process))
        mf_append(output, mf_buffer_text(&process.received));
    mf_process_free(&process);
    free(text);
}

/* A shell drops the newlines that end a command's output. */
static void append_variable(mf_buffer *script, const char *name, const char *text) {
    size_t length = strlen(text);
    while (length && text[length - 1] == '\n')
        length--;
    char *value = mf_format("%.*s", (int)length, text);
    mf_appendf(script, "%s=", name);
    mf_append_shell_word(script, value);
    mf_append(script, "\n\n");
    free(value);
}

static void append_comment(mf_buffer *script, const char *text) {
    for (mf_span rest = mf_span_of(text); rest.length;) {
        mf_span line = mf_split(&rest, '\n');
        mf_appendf(script, "# %.*s\n", MF_SPAN_ARGS(line));
    }
}

const char *mf_write_filter_script(const mf_target *target, const mf_evidence *evidence,
                                   const char *command, const char *const *arguments,
                                   const char *text, mf_buffer *script) {
    enum { TIMED_OUT = 124 };
    mf_process process = {0};
    mf_command recording = command_for(arguments);
    mf_status status =
        mf_process_run(&process, &recording, mf_span_of(text), target->timeout, &(mf_error){0});
    bool printed = status == MF_OK && mf_process_succeeded(&process);
    mf_append(script, "#!/bin/sh\n");
    append_comment(script, target->version);
    append_comment(script, evidence->judgement->reason);
    mf_append(script, "# Exits 1 while that is so, 0 once it has changed, and 2 if the command "
                      "cannot run.\n\n");
    append_variable(script, "module", text);
    if (printed)
        append_variable(script, "recorded", mf_buffer_text(&process.received));
    mf_appendf(script,
               "output=$(printf '%%s\\n' \"$module\" | timeout %.0f %s)\n"
               "status=$?\n"
               "printf '%%s\\n' \"$output\"\n"
               "case $status in 126 | 127) exit 2 ;; esac\n",
               ceil(target->timeout), command);
    if (printed)
        mf_append(script, "[ \"$status\" -ne 0 ] || [ \"$output\" != \"$recorded\" ]\n");
    else
        mf_appendf(script, "[ \"$status\" -ne %d ]\n",
                   status == MF_TIMED_OUT ? TIMED_OUT : shell_status(&process));
    mf_process_free(&process);
    return "repro.sh";
}
