#include "oracles/run/filter.h"

#include "base/crash.h"
#include "oracles/run/fork_server.h"

void mf_keep_tool_loaded(mf_target *target, const char *program) {
    target->server = mf_alloc(1, sizeof *target->server);
    target->server->program = program;
}

mf_status mf_run_tool(const mf_target *target, const char *const *arguments, mf_span text,
                      mf_process *process, mf_error *error) {
    mf_command command =
        mf_limited_command(arguments, MF_WORDS("LLVM_DISABLE_SYMBOLIZATION=1"), target->limits);
    command.whole_log = target->counts_changes;
    return target->server
               ? mf_run_forked(target->server, process, &command, text, target->timeout, error)
               : mf_process_run(process, &command, text, target->timeout, error);
}

/* The frames of a crash, or NULL. LLVM's symboliser takes seconds on a large tool, so the command
 * is run again with it only for addresses that are new. */
static const char *symbolised_stack(const mf_target *target, const char *const *arguments,
                                    mf_span text, const char *log) {
    mf_stacks *stacks = target->stacks;
    mf_buffer addresses = {0}, frames = {0};
    mf_append_frame_offsets(&addresses, log);
    const char *stack =
        addresses.length ? mf_map_get(&stacks->by_addresses, mf_buffer_span(&addresses)) : NULL;
    if (addresses.length && !stack) {
        mf_process again = {0};
        mf_command command = mf_limited_command(arguments, NULL, target->limits);
        if (strstr(log, "Stack dump without symbol names") &&
            mf_process_run(&again, &command, text, target->timeout, &(mf_error){0}) == MF_OK)
            mf_append_frames(&frames, mf_buffer_text(&again.log));
        if (!frames.length)
            mf_append_frames(&frames, log);
        stack = mf_arena_text(&stacks->arena, frames.bytes, frames.length);
        *mf_map_slot(&stacks->arena, &stacks->by_addresses,
                     mf_span_of(mf_arena_text(&stacks->arena, addresses.bytes, addresses.length))) =
            (void *)stack;
        mf_process_free(&again);
    }
    mf_buffer_free(&addresses);
    mf_buffer_free(&frames);
    return stack;
}

/* Without the place in the input, so that one cause has one message. */
static mf_span first_complaint(const char *log, bool died) {
    mf_span complaint = mf_find_complaint(log);
    return complaint.length || died ? complaint : mf_trim((mf_span){log, strcspn(log, "\n")});
}

mf_status mf_run_filter(const mf_target *target, const char *name, const char *const *arguments,
                        mf_span text, mf_process *process, mf_outcome *outcome, mf_error *error) {
    mf_status status = mf_run_tool(target, arguments, text, process, error);
    if (status == MF_TIMED_OUT) {
        mf_outcome_fail(outcome, MF_VERDICT_TIMEOUT, "%s %s", name, error->message);
        return MF_OK;
    }
    if (status != MF_OK || mf_process_succeeded(process))
        return status;
    int signal = outcome->signal = mf_fatal_signal(process);
    bool died = signal != 0;
    mf_span report = mf_find_sanitizer_report(mf_buffer_text(&process->log));
    mf_span complaint = first_complaint(mf_buffer_text(&process->log), died);
    mf_buffer stack = {0};
    if (died || report.length)
        outcome->stack = symbolised_stack(target, arguments, text, mf_buffer_text(&process->log));
    if (outcome->stack && !mf_assertion_says_enough(mf_buffer_text(&process->log)))
        mf_append_stack(&stack, outcome->stack);
    if (died)
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "%s died of signal %d (%s)%s%s%.*s", name,
                        signal, strsignal(signal), mf_buffer_text(&stack),
                        complaint.length ? ": " : "", MF_SPAN_ARGS(complaint));
    else if (report.length)
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "%.*s", MF_SPAN_ARGS(report));
    else if (complaint.length)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s reports: %.*s", name,
                        MF_SPAN_ARGS(complaint));
    else
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s ends with exit status %d", name,
                        mf_shell_status(process));
    mf_buffer_free(&stack);
    return MF_OK;
}

bool mf_append_filtered(mf_buffer *output, const mf_target *target, const char *text,
                        const char *const *arguments) {
    mf_process process = {0};
    bool succeeded =
        text &&
        mf_run_tool(target, arguments, mf_span_of(text), &process, &(mf_error){0}) == MF_OK &&
        mf_process_succeeded(&process);
    if (succeeded)
        mf_append(output, mf_buffer_text(&process.received));
    mf_process_free(&process);
    return succeeded;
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

/* Shell source that exits with 1 if `$status` and `$output` show the failure. */
static const char *failure_test(mf_verdict verdict, const mf_process *process) {
    return verdict == MF_VERDICT_TIMEOUT ? "[ $status -ne 124 ] || exit 1"
           : mf_is_wrong_result(verdict)
               ? "[ $status -ne 0 ] || [ \"$output\" != \"$recorded\" ] || exit 1"
           : mf_fatal_signal(process) || mf_process_succeeded(process)
               ? "[ $status -le 128 ] || exit 1"
               : "case $status in 0 | 124 | 126 | 127) ;; *) exit 1 ;; esac";
}

const char *mf_write_filter_script(const mf_target *target, const mf_evidence *evidence,
                                   const char *command, const char *const *arguments,
                                   const char *text, mf_buffer *script) {
    mf_verdict verdict = evidence->judgement->verdict;
    bool wrong = mf_is_wrong_result(verdict), hangs = verdict == MF_VERDICT_TIMEOUT;
    mf_process process = {0};
    bool recorded = hangs || (mf_run_tool(target, arguments, mf_span_of(text), &process,
                                          &(mf_error){0}) == MF_OK &&
                              (!wrong || mf_process_succeeded(&process)));
    mf_append(script, "#!/bin/sh\n");
    append_comment(script, target->version);
    append_comment(script, evidence->judgement->reason);
    mf_append(script, "# Exits 1 while that is so, 0 once it has changed, and 2 if the command "
                      "does not run.\n\nexport LC_ALL=C.UTF-8\n");
    append_variable(script, "module", text);
    if (wrong)
        append_variable(script, "recorded", mf_buffer_text(&process.received));
    /* What does not end may print all the while, so its output is not kept. */
    mf_appendf(
        script,
        hangs ? "printf '%%s\\n' \"$module\" | timeout %.0f %s >/dev/null\nstatus=$? output=ended\n"
              : "output=$(printf '%%s\\n' \"$module\" | timeout %.0f %s)\nstatus=$?\n",
        ceil(target->timeout), command);
    mf_appendf(script,
               "printf '%%s\\n' \"$output\"\n%s\n"
               "[ $status -eq 0 ] && [ -n \"$output\" ] || exit 2\n",
               failure_test(verdict, &process));
    mf_process_free(&process);
    return recorded ? "repro.sh" : NULL;
}
