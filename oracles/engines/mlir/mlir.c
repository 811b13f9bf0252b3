#include "oracles/engines/mlir/mlir.h"

#include "oracles/engines/mlir/passes.h"

#include <ctype.h>

enum { PATIENCE = 60 }; /* seconds for a first start, when nothing is cached */

/* The caller frees it. NULL if mlir-opt gives none. */
static char *ask(const mf_mlir *mlir, const char *flag) {
    mf_process process = {0};
    mf_status status = mf_process_run(&process, &(mf_command){MF_WORDS(mlir->opt, flag)},
                                      mf_span_of(""), PATIENCE, &(mf_error){0});
    char *answer = status == MF_OK && mf_process_succeeded(&process)
                       ? mf_buffer_take(&process.received)
                       : NULL;
    mf_process_free(&process);
    return answer;
}

mf_status mf_open_mlir(mf_target *target, mf_error *error) {
    mf_mlir *mlir = target->state = mf_alloc(1, sizeof *mlir);
    char *found;
    MF_TRY(mf_find_engine_build(&mf_mlir_engine, target->build, &found, error));
    target->released = mf_is_release(found);
    mlir->opt = realpath(found, NULL);
    free(found);
    if (!mlir->opt)
        return mf_fail_errno(error, "find", mf_mlir_engine.program);
    mf_keep_tool_loaded(target, mlir->opt);
    mlir->folder = mf_format("%.*s", (int)(strrchr(mlir->opt, '/') - mlir->opt), mlir->opt);
    char *answer = ask(mlir, "--version");
    const char *version = answer ? strstr(answer, "LLVM version ") : NULL;
    if (version) {
        version += strlen("LLVM version ");
        target->version = mf_format("LLVM %.*s", (int)strcspn(version, " \r\n"), version);
        target->profile->llvm = (int)strtol(version, NULL, 10);
    }
    free(answer);
    return version ? MF_OK : mf_engine_missing(&mf_mlir_engine, "mlir-opt gives no version", error);
}

void mf_close_mlir(mf_target *target) {
    mf_mlir *mlir = target->state;
    if (!mlir)
        return;
    free(mlir->folder);
    free(mlir->opt);
    free(mlir->help);
    free(mlir->runner);
    free(mlir->libraries);
    mf_arena_free(&mlir->arena);
    free(mlir);
}

static bool lists_flag(const char *help, mf_span name) {
    char *flag = mf_format(" --%.*s", MF_SPAN_ARGS(name));
    const char *at = help;
    while ((at = strstr(at, flag)) && !strchr(" =\n", at[strlen(flag)]))
        at++;
    free(flag);
    return at != NULL;
}

bool mf_mlir_has(const mf_target *target, const char *passes) {
    mf_mlir *mlir = target->state;
    if (!mlir->help)
        mlir->help = ask(mlir, "--help");
    for (const char *at = passes; *at && mlir->help;) {
        mf_span word = {at, strcspn(at, "(){},= ")};
        bool value = at > passes && at[-1] == '=', anchor = at[word.length] == '(';
        if (isalpha((unsigned char)*at) && !value && !anchor && !lists_flag(mlir->help, word))
            return false;
        at += MF_MAX(word.length, 1);
    }
    return mlir->help != NULL;
}

char *mf_pipeline_flag(const char *pipeline) {
    return mf_starts_with(pipeline, "builtin.module(")
               ? mf_format("--pass-pipeline=%s", pipeline)
               : mf_format("--pass-pipeline=builtin.module(%s)", pipeline);
}

/* `extra` is one more flag, or NULL. */
static mf_status run_opt(const mf_target *target, const char *pipeline, const char *extra,
                         mf_span text, mf_process *process, mf_outcome *outcome, mf_error *error) {
    const mf_mlir *mlir = target->state;
    char *flag = mf_pipeline_flag(pipeline), *input = mf_with_scripts(pipeline, text);
    bool dumps = target->counts_changes && target->def->gives == MF_MODULES && !extra;
    mf_status status =
        mf_run_filter(target, strrchr(mlir->opt, '/') + 1,
                      MF_WORDS(mlir->opt, "--mlir-disable-threading", MF_ALLOW_UNREGISTERED, flag,
                               dumps ? "--mlir-print-ir-before-all" : extra,
                               dumps ? "--mlir-print-local-scope" : NULL),
                      mf_span_of(input), process, outcome, error);
    mf_remove_scripts(&process->received);
    free(input);
    free(flag);
    return status;
}

static bool runs_on_nothing(const mf_target *target, const char *pipeline) {
    mf_target patient = *target;
    patient.timeout = PATIENCE;
    mf_process process = {0};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    bool runs = run_opt(&patient, pipeline, NULL,
                        mf_span_of("module {\n  func.func @main() {\n    return\n  }\n}\n"),
                        &process, &outcome, &(mf_error){0}) == MF_OK &&
                outcome.failure == MF_VERDICT_AGREE;
    mf_outcome_free(&outcome);
    mf_process_free(&process);
    return runs;
}

/* What a pass runs on, and the values of its options, change between versions. So it is tried. */
const char *mf_mlir_spelling(const mf_target *target, const char *pass) {
    mf_mlir *mlir = target->state;
    const char *known = mf_map_get(&mlir->spellings, mf_span_of(pass));
    if (!known) {
        char *nested = mf_format("func.func(%s)", pass);
        known = !mf_mlir_has(target, pass)        ? ""
                : runs_on_nothing(target, pass)   ? pass
                : runs_on_nothing(target, nested) ? nested
                                                  : "";
        known = mf_arena_text(&mlir->arena, known, strlen(known));
        *mf_map_slot(&mlir->arena, &mlir->spellings,
                     mf_span_of(mf_arena_text(&mlir->arena, pass, strlen(pass)))) = (void *)known;
        free(nested);
    }
    return *known ? known : NULL;
}

/* A refusal by the parser or by a pass stays the same when the verifier is off between passes. */
mf_status mf_run_mlir_opt(const mf_target *target, const char *pipeline, mf_span text,
                          mf_process *process, mf_outcome *outcome, mf_error *error) {
    MF_TRY(run_opt(target, pipeline, NULL, text, process, outcome, error));
    if (outcome->failure != MF_VERDICT_UNSUPPORTED)
        return MF_OK;
    if (strstr(outcome->message, "IR Dump")) { /* for want of an error, the log's first line */
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s fails, and gives no error",
                        target->def->name);
        return MF_OK;
    }
    mf_process again = {0};
    mf_outcome unverified = {.failure = MF_VERDICT_AGREE};
    mf_status status =
        run_opt(target, pipeline, "--verify-each=false", text, &again, &unverified, error);
    if (status == MF_OK && (!unverified.message || !mf_streq(unverified.message, outcome->message)))
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "a pass leaves invalid IR: %s",
                        outcome->message);
    mf_outcome_free(&unverified);
    mf_process_free(&again);
    return status;
}

/* Blanks the public function at `start`, and gives its end; or NULL. */
static char *blank_function(char *start) {
    char *end = start ? strstr(start, "\n  }\n") : NULL;
    if (end)
        memset(start, ' ', (size_t)(end - start) + strlen("\n  }"));
    return end;
}

/* Blanks the function at the line of an error in the log, or returns false. With `all`, so it does
 * those after it. */
static bool blank_culprit(char *text, const char *log, bool all) {
    const char *complaint = strstr(log, ": error: "), *place = NULL;
    for (const char *at = log; complaint && (at = strstr(at, "<stdin>:")) && at < complaint; at++)
        place = at + strlen("<stdin>:");
    char *function = NULL, *line = text;
    for (long left = place ? strtol(place, NULL, 10) : 0; line && left > 0; left--) {
        if (mf_starts_with(line, "  func.func "))
            function = mf_starts_with(line, "  func.func @") ? line : NULL;
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    char *end = blank_function(function);
    for (char *at = all ? end : NULL; at;)
        at = blank_function(strstr(at, "  func.func @"));
    return end != NULL;
}

mf_status mf_run_mlir_opt_on_pack(const mf_target *target, const char *pipeline, char *text,
                                  mf_process *process, mf_outcome *outcome, mf_error *error) {
    enum { MOST_REFUSALS = 4 }; /* under a drawn pipeline, which is not worth many runs */
    int refusals = 0;
    do {
        mf_outcome_free(outcome);
        MF_TRY(run_opt(target, pipeline, NULL, mf_span_of(text), process, outcome, error));
    } while (outcome->failure == MF_VERDICT_UNSUPPORTED && target->counts_changes &&
             blank_culprit(text, mf_buffer_text(&process->log),
                           ++refusals >= MOST_REFUSALS && !target->argument));
    return MF_OK;
}

/* The user's own path if there is one, and otherwise the name that Debian gives this version. */
void mf_append_mlir_tool(mf_buffer *out, const mf_target *target, const char *tool) {
    const mf_mlir *mlir = target->state;
    if (mlir->command) {
        mf_append(out, mlir->command);
        return;
    }
    const char *build = target->build, *version = target->version + strlen("LLVM "),
               *given = !build                                ? getenv(mf_mlir_engine.variable)
                        : build[strspn(build, "0123456789.")] ? build
                                                              : NULL;
    mf_append(out, "\"$(printenv MISFOLD_MLIR_BIN || ");
    if (given && *given) {
        mf_append(out, "printf %s ");
        mf_append_shell_word(out, given);
    } else {
        mf_appendf(
            out,
            "dirname \"$(readlink -f \"$(command -v mlir-opt-%.*s || command -v mlir-opt)\")\"",
            (int)strspn(version, "0123456789"), version);
    }
    mf_appendf(out, ")/%s\"", tool);
}
