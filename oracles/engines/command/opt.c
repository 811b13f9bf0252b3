/* Any shell command that transforms a module. */
#include "oracles/run/filter.h"
#include "text/printer.h"

static mf_status run_command(mf_target *target, const mf_case *test, const char *options,
                             mf_outcome *outcome, mf_error *error) {
    char *text = mf_module_text(test->module);
    mf_process process = {0};
    mf_status status = mf_run_filter(target, "the command", MF_WORDS("sh", "-c", target->argument),
                                     mf_span_of(text), &process, outcome, error);
    if (status == MF_OK && mf_command_was_missing(&process))
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "the target '%s' cannot run: %s",
                         target->name, outcome->message);
    else if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE)
        mf_outcome_read(outcome, target, "the command", mf_buffer_span(&process.received));
    mf_process_free(&process);
    free(text);
    return status;
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    mf_buffer command = {0};
    mf_append(&command, "sh -c ");
    mf_append_shell_word(&command, target->argument);
    char *text = mf_module_text(evidence->test->module);
    const char *name = mf_write_filter_script(target, evidence, command.bytes,
                                              MF_WORDS("sh", "-c", target->argument), text, script);
    free(text);
    mf_buffer_free(&command);
    return name;
}

static bool show_pass(mf_target *target, const mf_evidence *evidence, const char *text,
                      mf_buffer *command, mf_buffer *output) {
    mf_append(command, "sh -c ");
    mf_append_shell_word(command, target->argument);
    return mf_append_filtered(output, target, text, MF_WORDS("sh", "-c", target->argument));
}

const mf_target_def mf_opt_target = {
    .name = "opt",
    .usage = "opt:COMMAND",
    .summary = "a shell command that reads a module and prints the transformed one",
    .latitude = MF_STRICT,
    .profile = "dialect: arith, stablehlo",
    .pack = 50,
    .input_sets = 4,
    .gives = MF_MODULES,
    .argument = MF_COMMAND,
    .run = run_command,
    .reproduce = reproduce,
    .show_pass = show_pass,
};
