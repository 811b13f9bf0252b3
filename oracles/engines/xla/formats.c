/* The files that jaxlib turns into StableHLO text for us. */
#include "format/foreign.h"
#include "oracles/engines/xla/jaxlib.h"
#include "oracles/run/converter.h"

#define BYTECODE "ML\xefR"

extern const char mf_jaxlib_converter_py[], mf_arrays_py[];

/* `reader` is a function of jaxlib_converter.py. */
static mf_status convert(const char *what, const char *reader, const mf_reading *reading,
                         mf_span file, mf_buffer *out, mf_error *error) {
    mf_converter converter = {what, &mf_jaxlib_engine,
                              MF_WORDS("-c", mf_bootstrap_py, "jaxlib_converter",
                                       mf_jaxlib_converter_py, "stablehlo_engine",
                                       mf_stablehlo_engine_py, "arrays", mf_arrays_py, "reader",
                                       reader),
                              .explains = true};
    return mf_convert_to_mlir(&converter, reading, file, out, error);
}

static bool begins_hlo(mf_span word) {
    return mf_span_is(word, "HloModule") || mf_span_is(word, "ENTRY");
}

static mf_status read_hlo(const mf_reading *reading, const mf_source *source, mf_case *header,
                          mf_buffer *out, mf_error *error) {
    return convert("HLO", "hlo", reading, source->text, out, error);
}

const mf_file_format mf_hlo_format = {".hlo", "//", .recognises = begins_hlo, .read = read_hlo};

/* A portable artifact names its producer after the magic number and the version. In other bytecode,
 * the names of the dialects are among the strings, each with its NUL. */
static bool is_stablehlo_bytecode(mf_span bytes) {
    if (!mf_has_magic(bytes, 0, BYTECODE))
        return false;
    for (const char *const *name = MF_WORDS("stablehlo", "vhlo", "mhlo", "chlo"); *name; name++)
        if (memmem(bytes.start, bytes.length, *name, strlen(*name) + 1))
            return true;
    return mf_has_magic(bytes, strlen(BYTECODE) + 1, "StableHLO");
}

static mf_status decode_bytecode(const mf_reading *reading, const mf_source *source, mf_buffer *out,
                                 mf_error *error) {
    return convert("MLIR bytecode", "bytecode", reading, mf_buffer_span(&source->bytes), out,
                   error);
}

const mf_file_format mf_stablehlo_bytecode_format = {".mlirbc", .recognises = is_stablehlo_bytecode,
                                                     .decode = decode_bytecode};

/* A flatbuffer with no identifier: a small offset, and a portable artifact somewhere after it. */
static bool is_export(mf_span bytes) {
    return bytes.length > 4 && !memcmp(bytes.start + 1, "\0\0", 3) &&
           memmem(bytes.start, bytes.length, BYTECODE, strlen(BYTECODE));
}

static mf_status decode_export(const mf_reading *reading, const mf_source *source, mf_buffer *out,
                               mf_error *error) {
    return convert("a serialised jax.export", "export", reading, mf_buffer_span(&source->bytes),
                   out, error);
}

static mf_status keep_text(const mf_reading *reading, const mf_source *source, mf_case *header,
                           mf_buffer *out, mf_error *error) {
    mf_append_bytes(out, source->text.start, source->text.length);
    return MF_OK;
}

const mf_file_format mf_jax_export_format = {
    .comment = "//", .recognises = is_export, .decode = decode_export, .read = keep_text};
