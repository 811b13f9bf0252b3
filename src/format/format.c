#include "format/format.h"

#include "base/file.h"
#include "format/foreign.h"
#include "format/notes.h"
#include "text/printer.h"

#include <stdio.h>
#include <unistd.h>

static mf_status write_mlir(const mf_module *module, mf_writing writing, mf_buffer *out,
                            mf_error *error) {
    mf_print_module(out, module, (mf_print_options){.generic = writing.generic});
    return MF_OK;
}

const mf_file_format mf_mlir_format = {".mlir", "//", .write = write_mlir};

/* The first that claims a file has it. */
static const mf_file_format *const formats[] = {&mf_stablehlo_bytecode_format,
                                                &mf_bytecode_format,
                                                &mf_foreign_format,
                                                &mf_tflite_format,
                                                &mf_onnx_format,
                                                &mf_jax_export_format,
                                                &mf_saved_model_format,
                                                &mf_binary_graphdef_format,
                                                &mf_binary_format,
                                                &mf_graphdef_format,
                                                &mf_hlo_format,
                                                &mf_mlir_format,
                                                NULL};

static bool has_suffix(const mf_file_format *format, const char *path) {
    return path && format->suffix && mf_ends_with(path, format->suffix);
}

static mf_span first_word(mf_span bytes, const char *comment) {
    const char *at = mf_without_mark(bytes).start;
    while (mf_starts_with(at += strspn(at, " \t\r\n"), comment))
        at += strcspn(at, "\r\n");
    return (mf_span){at, strcspn(at, " \t\r\n:{<")};
}

const mf_file_format *mf_find_format(const char *path, mf_span bytes) {
    const mf_file_format *const *each = formats;
    for (; (*each)->recognises; each++) {
        const mf_file_format *format = *each;
        /* XLA's tools give the name .hlo to MLIR too, so only an unmistakable name decides. */
        if (format->recognises(!format->decode ? first_word(bytes, format->comment) : bytes) ||
            (format->write && has_suffix(format, path)))
            break;
    }
    return *each;
}

const mf_file_format *mf_format_to_write(const char *path) {
    for (const mf_file_format *const *format = formats; *format; format++)
        if ((*format)->write && has_suffix(*format, path))
            return *format;
    return &mf_mlir_format;
}

bool mf_is_module_file(const char *path) {
    for (const mf_file_format *const *format = formats; *format; format++)
        if (has_suffix(*format, path))
            return true;
    /* XLA's dumps end in .txt and graphs in .pb, and so does much else. */
    char start[4096] = {0};
    bool text = mf_ends_with(path, ".txt");
    FILE *file = text || mf_ends_with(path, ".pb") ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    size_t length = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    const mf_file_format *format = mf_find_format(path, (mf_span){start, length});
    return text ? format == &mf_hlo_format
                : format == &mf_binary_graphdef_format || format == &mf_saved_model_format;
}

static mf_status decode(const mf_file_format *format, const mf_reading *reading, mf_source *source,
                        mf_error *error) {
    mf_buffer text = {0};
    mf_status status = format->decode(reading, source, &text, error);
    mf_buffer_free(&source->bytes);
    source->bytes = text;
    /* So that a message still names the file. */
    mf_append(&source->bytes, "\n");
    return status;
}

static mf_status convert(const mf_reading *reading, mf_source *source, mf_error *error) {
    const mf_file_format *format = mf_find_format(source->path, mf_buffer_span(&source->bytes));
    if (format->decode)
        MF_TRY(decode(format, reading, source, error));
    MF_TRY(mf_find_text(source, error));
    if (!format->has_ends && (reading->ends.feeds || reading->ends.fetches))
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "--feed and --fetch are for a GraphDef, and this file is none");
    if (!format->read)
        return MF_OK;
    mf_case header = {0};
    mf_buffer module = {0}, text = {0};
    mf_read_notes(source->text, 1, format->comment, &header);
    mf_status status = format->read(reading, source, &header, &module, error);
    if (status == MF_OK) {
        MF_EACH (i, header.notes) {
            const mf_note *note = &header.notes.items[i];
            if (!mf_streq(note->key, "RUN") && !mf_starts_with(note->key, "CHECK"))
                mf_append_note(&text, note->key, note->value);
        }
        mf_append_bytes(&text, mf_buffer_text(&module), module.length);
        mf_source_free(source);
        status =
            mf_copy_source(source->path, mf_buffer_span(&text), reading->limits, source, error);
    }
    mf_case_free(&header);
    mf_buffer_free(&module);
    mf_buffer_free(&text);
    return status;
}

mf_status mf_read_module_source(const mf_reading *reading, const char *path, mf_source *source,
                                mf_error *error) {
    *source = (mf_source){.path = path};
    char *model = mf_format("%s/" MF_SAVED_MODEL_FILE, path);
    mf_status status = mf_read_file(access(model, F_OK) == 0 ? model : path, reading->limits,
                                    &source->bytes, error);
    free(model);
    MF_TRY(status);
    return convert(reading, source, error);
}

mf_status mf_copy_module_source(const mf_reading *reading, const char *name, mf_span bytes,
                                mf_source *source, mf_error *error) {
    MF_TRY(mf_copy_bytes(name, bytes, reading->limits, source, error));
    return convert(reading, source, error);
}
