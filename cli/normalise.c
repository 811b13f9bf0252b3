/* --normalize-with: the user's own tool turns custom syntax that misfold lacks into generic form.
 */
#include "base/file.h"
#include "base/process.h"
#include "cli/cli.h"
#include "format/notes.h"

enum { PATIENCE = 300 };

mf_status cli_normalise(const cli *app, mf_span module, mf_buffer *generic, mf_error *error) {
    char *script = mf_format("%s --mlir-print-op-generic%s", app->flags.normalize_with,
                             app->flags.split ? " --split-input-file" : "");
    mf_process process = {0};
    mf_status status =
        mf_process_run(&process,
                       &(mf_command){MF_WORDS("sh", "-c", script),
                                     .most_output = app->limits.of[MF_LIMIT_FILE_SIZE]},
                       module, PATIENCE, error);
    if (status == MF_TIMED_OUT)
        mf_fail(error, status, MF_NOWHERE, "'%s' %s", script, error->message);
    if (status == MF_OK && !mf_process_succeeded(&process)) {
        const char *log = mf_buffer_text(&process.log);
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "'%s' fails on it: %.*s", script,
                         (int)strcspn(log, "\n"), log);
    }
    mf_append_bytes(generic, mf_buffer_text(&process.received), process.received.length);
    mf_process_free(&process);
    free(script);
    return status;
}

/* OPT drops comments, and with them the case's header. */
static mf_status normalise_source(cli *app, const char *path, mf_span file) {
    mf_buffer generic = {0};
    mf_case header = {0};
    file = mf_without_mark(file);
    if (mf_find_format(NULL, file)->comment)
        mf_read_notes(file, 1, "//", &header);
    MF_EACH (i, header.notes)
        mf_append_note(&generic, header.notes.items[i].key, header.notes.items[i].value);
    mf_case_free(&header);
    mf_status status = cli_normalise(app, file, &generic, &app->error);
    if (status == MF_OK)
        status =
            mf_copy_source(path, mf_buffer_span(&generic), &app->limits, &app->source, &app->error);
    mf_buffer_free(&generic);
    return status;
}

/* OPT takes MLIR, as text or bytecode, so any other format is converted first. */
static mf_status read_for_normalising(cli *app, const char *path, mf_buffer *file) {
    MF_TRY(mf_read_file(path, &app->limits, file, &app->error));
    if (!mf_find_format(path, mf_buffer_span(file))->read)
        return MF_OK;
    mf_reading reading = cli_reading(app);
    MF_TRY(mf_copy_module_source(&reading, path, mf_buffer_span(file), &app->source, &app->error));
    mf_buffer_free(file);
    *file = app->source.bytes;
    app->source = (mf_source){0};
    return MF_OK;
}

mf_status cli_read_normalised(cli *app, const char *path, mf_buffer *file) {
    MF_TRY(read_for_normalising(app, path, file));
    return normalise_source(app, path, mf_buffer_span(file));
}
