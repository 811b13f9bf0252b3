#include "format/tflite/tflite.h"

#include "base/file.h"
#include "format/foreign.h"
#include "format/notes.h"
#include "format/tflite/schema.h"
#include "ir/verify.h"
#include "text/printer.h"

#include <inttypes.h>
#include <sys/stat.h>

/* "DIGEST PATH". The digest is of the file and of what its module is written as, so that it no
 * longer fits once either has changed. */
#define NOTE "tflite-file"

static char *note_for(const char *path, mf_span file, mf_span written) {
    return mf_format("%016" PRIx64 " %s",
                     mf_hash(file.start, file.length, mf_hash(written.start, written.length, 0)),
                     path);
}

static bool is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

mf_status mf_tflite_of_case(const mf_case *test, const mf_limits *limits, mf_buffer *out,
                            mf_error *error) {
    MF_TRY(mf_write_tflite(test->entry, out, error));
    const char *note = mf_find_note(test, NOTE), *space = note ? strchr(note, ' ') : NULL;
    mf_buffer file = {0};
    if (space && is_regular_file(space + 1) &&
        mf_read_file(space + 1, limits, &file, &(mf_error){0}) == MF_OK) {
        char *now = note_for(space + 1, mf_buffer_span(&file), mf_buffer_span(out));
        if (mf_streq(now, note)) {
            mf_buffer written = *out;
            *out = file;
            file = written;
        }
        free(now);
    }
    mf_buffer_free(&file);
    return MF_OK;
}

static void note_file(const mf_module *module, const mf_source *source, mf_buffer *out) {
    mf_buffer written = {0};
    mf_error error;
    if (source->path && !strpbrk(source->path, "\r\n") && mf_verify(module, &error) == MF_OK &&
        mf_write_tflite(mf_find_symbol(module->root, "main"), &written, &error) == MF_OK) {
        char *note =
            note_for(source->path, mf_buffer_span(&source->bytes), mf_buffer_span(&written));
        mf_append_note(out, NOTE, note);
        free(note);
    }
    mf_buffer_free(&written);
}

static mf_status decode(const mf_reading *reading, const mf_source *source, mf_buffer *out,
                        mf_error *error) {
    mf_module *module;
    mf_status status = mf_read_tflite(reading, mf_buffer_span(&source->bytes), &module, error);
    if (status == MF_OK) {
        note_file(module, source, out);
        mf_print_module(out, module, (mf_print_options){.generic = true, .origins = true});
    }
    mf_module_free(module);
    return status;
}

static mf_status write_entry(const mf_module *module, mf_writing writing, mf_buffer *out,
                             mf_error *error) {
    mf_op *entry;
    MF_TRY(mf_find_entry(module, writing.entry, &entry, error));
    if (out->length)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "a .tflite file holds only one module");
    return mf_write_tflite(entry, out, error);
}

static bool is_tflite(mf_span bytes) {
    return mf_has_magic(bytes, 4, MF_TFLITE_MAGIC);
}

const mf_file_format mf_tflite_format = {".tflite", .recognises = is_tflite, .decode = decode,
                                         .write = write_entry};
