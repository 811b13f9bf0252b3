#include "cli/tester.h"

#include "base/crash.h"
#include "base/file.h"
#include "base/process.h"
#include "reduce/pipeline.h"

#include <ctype.h>
#include <unistd.h>

/* Without --case-timeout, a candidate may take a multiple of what the whole case took. */
enum { FIRST_TIMEOUT = 300, LEAST_TIMEOUT = 10, SLOWDOWN = 10 };

mf_status cli_open_tester(cli_tester *tester, cli *app) {
    const cli_flags *flags = &app->flags;
    *tester =
        (cli_tester){app, mf_strdup(flags->crash ? flags->crash : flags->test),
                     .timeout = flags->case_timeout > 0 ? flags->case_timeout : FIRST_TIMEOUT};
    if (!mf_trim(mf_span_of(tester->command)).length)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "the command is empty");
    int problem =
        flags->match ? regcomp(&tester->pattern, flags->match, REG_EXTENDED | REG_NEWLINE) : 0;
    if (problem) {
        char reason[200];
        regerror(problem, &tester->pattern, reason, sizeof reason);
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "--match takes an extended regular expression: %s", reason);
    }
    tester->has_pattern = flags->match != NULL;
    return mf_make_temporary_directory(NULL, &tester->folder, &app->error);
}

void cli_close_tester(cli_tester *tester) {
    if (tester->folder)
        mf_remove_tree(tester->folder);
    if (tester->has_pattern)
        regfree(&tester->pattern);
    free(tester->command);
    free(tester->folder);
    free(tester->symptom);
    free(tester->signature);
}

/* A plain path goes in bare, so that it also works inside the user's own quotes. */
static void append_path(mf_buffer *script, const char *path) {
    bool plain = true;
    for (const char *at = path; *at; at++)
        plain &= isalnum((unsigned char)*at) || strchr("/._-", *at);
    (plain ? mf_append : mf_append_shell_word)(script, path);
}

/* The path takes the place of each "{}" that is no pass's options, or else goes last. */
static void append_command(mf_buffer *script, const char *invocation, bool has_places,
                           const char *path) {
    bool placed = false;
    for (const char *at = invocation; *at; at++) {
        if (has_places && mf_starts_with(at, "{}") &&
            (at == invocation || !isalnum((unsigned char)at[-1]))) {
            append_path(script, path);
            placed = true;
            at++;
        } else {
            mf_append_bytes(script, at, 1);
        }
    }
    if (placed)
        return;
    mf_append(script, " ");
    append_path(script, path);
}

/* Standard error is received whole, since the first error may have much after it, and the log has
 * the end of standard output. The caller frees the process. */
static mf_status run_on(const cli_tester *tester, const char *invocation, mf_span text,
                        mf_process *process, mf_error *error) {
    char *folder = mf_format("%s/%d", tester->folder, (int)getpid()),
         *path = mf_format("%s/candidate.mlir", folder);
    mf_buffer script = {0};
    mf_append(&script, "exec 3>&1 1>&2 2>&3 3>&-; ");
    append_command(&script, invocation, tester->app->flags.crash != NULL, path);
    mf_status status = mf_make_directory(folder, error);
    if (status == MF_OK)
        status = mf_write_file(path, text, error);
    mf_command shell = {MF_WORDS("sh", "-c", script.bytes),
                        .most_output = tester->app->limits.of[MF_LIMIT_FILE_SIZE]};
    if (status == MF_OK)
        status = mf_process_run(process, &shell, mf_span_of(""), tester->timeout, error);
    mf_buffer_free(&script);
    free(path);
    free(folder);
    return status;
}

static mf_span last_line(const mf_buffer *text) {
    mf_span all = mf_trim(mf_buffer_span(text));
    const char *newline = memrchr(all.start, '\n', all.length);
    return newline ? mf_trim((mf_span){newline + 1, all.length - (size_t)(newline + 1 - all.start)})
                   : all;
}

static void append_symptom(mf_buffer *out, const mf_process *process) {
    const char *errors = mf_buffer_text(&process->received);
    mf_describe_ending(process, out);
    size_t ending = out->length;
    mf_append_stack(out, errors);
    mf_span words = mf_find_complaint(errors);
    if (!words.length && out->length == ending)
        words = process->received.length ? last_line(&process->received)
                                         : mf_find_complaint(mf_buffer_text(&process->log));
    mf_appendf(out, "%s%.*s", words.length ? ": " : "", MF_SPAN_ARGS(words));
}

/* The text of a C assertion is the same for any input, so all of it counts. */
static char *signature_of(const cli_tester *tester, mf_status status, const mf_process *process,
                          mf_buffer *symptom) {
    const char *errors = mf_buffer_text(&process->received);
    if (status == MF_TIMED_OUT) {
        mf_appendf(symptom, "a command that ");
        mf_describe_overrun(process, tester->timeout, symptom);
        return mf_strdup("timeout");
    }
    append_symptom(symptom, process);
    if (tester->has_pattern) {
        bool matches = regexec(&tester->pattern, errors, 0, NULL, 0) == 0 ||
                       regexec(&tester->pattern, mf_buffer_text(&process->log), 0, NULL, 0) == 0;
        return mf_format("%s, %s", matches ? "match" : "none",
                         mf_process_succeeded(process) ? "success" : "failure");
    }
    mf_span assertion = mf_find_assertion(errors);
    assertion.length *= mf_starts_with(assertion.start, "Assertion `");
    char *message = mf_normalise_message(symptom->bytes),
         *signature =
             mf_format("%d %s %.*s", process->wait_status, message, MF_SPAN_ARGS(assertion));
    free(message);
    return signature;
}

mf_status cli_hold_crash(cli_tester *tester, mf_span file) {
    mf_error *error = &tester->app->error;
    mf_process process = {0};
    mf_buffer symptom = {0};
    double start = mf_now();
    mf_status status = run_on(tester, tester->command, file, &process, error);
    bool hangs = status == MF_TIMED_OUT;
    if (status == MF_OK || hangs) {
        tester->signature = signature_of(tester, status, &process, &symptom);
        tester->symptom = mf_buffer_take(&symptom);
        bool unused_pipeline =
            memmem(file.start, file.length, "mlir_reproducer", strlen("mlir_reproducer")) &&
            !strstr(tester->command, "-run-reproducer");
        status = MF_OK;
        if (!hangs && mf_command_was_missing(&process))
            status = mf_fail(error, MF_INVALID, MF_NOWHERE, "the command cannot run: %s",
                             tester->symptom);
        else if (tester->has_pattern ? !mf_starts_with(tester->signature, "match")
                                     : !hangs && mf_process_succeeded(&process))
            status = mf_fail(error, MF_INVALID, MF_NOWHERE, "there is nothing to reduce: %s%s",
                             tester->has_pattern ? "the command prints nothing that --match matches"
                                                 : "the command succeeds",
                             unused_pipeline
                                 ? "; mlir-opt runs this file's pipeline only with --run-reproducer"
                                 : "");
    }
    if (tester->app->flags.case_timeout <= 0 && !hangs)
        tester->timeout = fmax(LEAST_TIMEOUT, SLOWDOWN * (mf_now() - start));
    mf_process_free(&process);
    return status;
}

/* Otherwise `instead` says what happened. */
static bool shows_it(const cli_tester *tester, const char *invocation, const mf_case *test,
                     mf_buffer *instead) {
    const cli *app = tester->app;
    mf_buffer text = {0}, ignored = {0};
    mf_process process = {0};
    mf_error error;
    mf_append_header(&text, test);
    mf_print_module(&text, test->module, tester->style);
    mf_status status = run_on(tester, invocation, mf_buffer_span(&text), &process, &error);
    char *signature = status == MF_OK || status == MF_TIMED_OUT
                          ? signature_of(tester, status, &process, instead)
                          : NULL;
    bool shows = app->flags.crash ? signature && mf_streq(signature, tester->signature)
                                  : status == MF_OK && mf_process_succeeded(&process);
    /* A test need not verify its input, and OPT knows the dialects that misfold does not. */
    bool invalid = shows && app->flags.test && app->flags.normalize_with &&
                   cli_normalise(app, mf_buffer_span(&text), &ignored, &error) != MF_OK;
    if (!signature || invalid) {
        mf_buffer_free(instead);
        mf_append(instead, error.message);
    }
    free(signature);
    mf_process_free(&process);
    mf_buffer_free(&ignored);
    mf_buffer_free(&text);
    return shows && !invalid;
}

static bool shows_it_quietly(const cli_tester *tester, const char *invocation,
                             const mf_case *test) {
    mf_buffer instead = {0};
    bool shows = shows_it(tester, invocation, test, &instead);
    mf_buffer_free(&instead);
    return shows;
}

bool cli_is_interesting(const cli_tester *tester, const mf_case *candidate) {
    return shows_it_quietly(tester, tester->command, candidate);
}

/* An older tool may have other custom syntax, and MLIR 16 has no properties. */
mf_status cli_try_whole_case(cli_tester *tester, const mf_case *test) {
    static const mf_print_options styles[] = {{false, false}, {true, false}, {true, true}};
    cli *app = tester->app;
    mf_buffer instead = {0};
    bool shows = false;
    double start = 0;
    for (int i = 0; i < MF_COUNT(styles) && !shows; i++) {
        tester->style = styles[i];
        start = mf_now();
        shows = i ? cli_is_interesting(tester, test)
                  : shows_it(tester, tester->command, test, &instead);
    }
    if (shows && app->flags.test && app->flags.case_timeout <= 0)
        tester->timeout = fmax(LEAST_TIMEOUT, SLOWDOWN * (mf_now() - start));
    if (!shows)
        mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                "%s on the case as misfold prints it, without locations or comments, but gives %s",
                app->flags.crash ? "the command must fail in the same way"
                                 : "the test must exit with 0",
                instead.bytes);
    mf_buffer_free(&instead);
    return shows ? MF_OK : MF_INVALID;
}

/* A command with a part that is being shrunk. */
typedef struct {
    const cli_tester *tester;
    const mf_case *test;
    mf_span before;
    const char *after;
} gap;

static char *fill(const gap *work, const char *part) {
    return mf_format("%.*s%s%s", MF_SPAN_ARGS(work->before), part, work->after);
}

static bool fails_with(void *context, const char *part) {
    const gap *work = context;
    char *whole = fill(work, part);
    bool fails = !mf_interrupted() && shows_it_quietly(work->tester, whole, work->test);
    free(whole);
    return fails;
}

static char *shrink_pipeline(gap work, const char *invocation) {
    const char *start = strstr(invocation, "builtin.module("),
               *end = start ? strchr(start, '(') : NULL;
    if (!end)
        return mf_strdup(invocation);
    for (int depth = 0; *end && (depth += (*end == '(') - (*end == ')'));)
        end++;
    work.before = (mf_span){invocation, (size_t)(start - invocation)};
    work.after = end + (*end != '\0');
    char *pipeline = mf_format("%.*s", (int)(work.after - start), start),
         *least = mf_shrink_pipeline(pipeline, fails_with, &work), *shrunk = fill(&work, least);
    free(least);
    free(pipeline);
    return shrunk;
}

/* Up to a space or one of the shell's operators. */
static size_t word_length(const char *text) {
    const char *at = text;
    for (char quote = 0; *at && (quote || !strchr(" \t\n|&;<>", *at)); at++) {
        if (*at == '\\' && quote != '\'' && at[1])
            at++;
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? 0 : *at);
    }
    return (size_t)(at - text);
}

/* Only those of a tool such as mlir-opt, where they are passes. Another program's may be all that
 * keeps it from doing harm. Takes over `invocation`. */
static char *drop_flags(gap work, char *invocation) {
    size_t at = word_length(invocation);
    const char *slash = memrchr(invocation, '/', at), *name = slash ? slash : invocation;
    if (!memmem(name, at - (size_t)(name - invocation), "-opt", strlen("-opt")))
        return invocation;
    for (;;) {
        const char *word = invocation + at + strspn(invocation + at, " \t");
        work.before = (mf_span){invocation, at};
        work.after = word + word_length(word);
        if (work.after == word)
            return invocation;
        if (*word == '-' && fails_with(&work, ""))
            memmove(invocation + at, work.after, strlen(work.after) + 1);
        else
            at = (size_t)(work.after - invocation);
    }
}

char *cli_shrink_command(const cli_tester *tester, const mf_case *test) {
    gap work = {tester, test};
    char *shrunk = drop_flags(work, shrink_pipeline(work, tester->command));
    if (!mf_streq(shrunk, tester->command))
        return shrunk;
    free(shrunk);
    return NULL;
}
