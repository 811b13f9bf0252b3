#include "format/format.h"

#include "base/file.h"
#include "format/notes.h"
#include "text/printer.h"

#include <ctype.h>
#include <stdio.h>

static bool is_bytecode(mf_span bytes) {
    return bytes.length >= 4 && mf_starts_with(bytes.start, "ML\xefR");
}

/* A message starts with a small field number and its wire type, and has control bytes soon. */
static bool is_protobuf(mf_span bytes) {
    if (bytes.length < 4 || !*bytes.start || !strchr("\x08\x0a\x12\x1a\x22", *bytes.start))
        return false;
    for (size_t i = 0; i < MF_MIN(bytes.length, 200); i++)
        if (iscntrl((unsigned char)bytes.start[i]) && !isspace((unsigned char)bytes.start[i]))
            return true;
    return false;
}

static mf_status write_mlir(const mf_module *module, mf_writing writing, mf_buffer *out,
                            mf_error *error) {
    mf_print_module(out, module, (mf_print_options){.generic = writing.generic});
    return MF_OK;
}

const mf_file_format mf_mlir_format = {".mlir", "//", .write = write_mlir};

static const mf_file_format bytecode_format = {
    .recognises = is_bytecode,
    .refusal = "is MLIR bytecode, and misfold reads text. Convert it with 'stablehlo-translate "
               "--deserialize' if it is a StableHLO portable artifact, and otherwise with "
               "'mlir-opt' or 'stablehlo-opt'"};

static const mf_file_format protobuf_format = {
    .recognises = is_protobuf,
    .refusal = "looks like a binary protobuf, and misfold reads MLIR text. Convert an "
               "HloModuleProto with 'xla-translate --hlo-to-stablehlo', or write a GraphDef as "
               "text with tf.io.write_graph"};

/* The first that claims a file has it. */
static const mf_file_format *const formats[] = {
    &bytecode_format, &protobuf_format, &mf_graphdef_format, &mf_hlo_format, &mf_mlir_format, NULL};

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
        if (format->recognises(format->comment ? first_word(bytes, format->comment) : bytes) ||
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
    /* XLA's dumps end in .txt, and so does much else. */
    char start[4096] = {0};
    FILE *file = mf_ends_with(path, ".txt") ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    size_t length = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    return mf_find_format(path, (mf_span){start, length}) == &mf_hlo_format;
}

static mf_status convert(const mf_reading *reading, mf_source *source, mf_error *error) {
    const mf_file_format *format = mf_find_format(source->path, mf_buffer_span(&source->bytes));
    if (format->refusal)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "this file %s", format->refusal);
    if (format->comment)
        MF_TRY(mf_find_text(source, error));
    if (!format->has_ends && (reading->ends.feeds || reading->ends.fetches))
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "--feed and --fetch are for a GraphDef, and this file is none");
    if (!format->read)
        return MF_OK;
    mf_case header = {0};
    mf_buffer module = {0}, text = {0};
    if (format->comment)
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
    MF_TRY(mf_read_file(path, reading->limits, &source->bytes, error));
    return convert(reading, source, error);
}

mf_status mf_copy_module_source(const mf_reading *reading, const char *name, mf_span bytes,
                                mf_source *source, mf_error *error) {
    MF_TRY(mf_copy_bytes(name, bytes, reading->limits, source, error));
    return convert(reading, source, error);
}
