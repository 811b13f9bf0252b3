/* The binary files that TensorFlow turns into GraphDef text for us. */
#include "base/file.h"
#include "format/foreign.h"
#include "oracles/engines/tensorflow/tensorflow.h"
#include "oracles/run/converter.h"

#include <ctype.h>

extern const char mf_tensorflow_converter_py[];

/* `kind` and `folder` are the last arguments of tensorflow_converter.py. */
static mf_status convert(const char *what, const char *kind, const char *folder,
                         const mf_source *source, mf_buffer *out, mf_error *error) {
    mf_converter converter = {what, &mf_plain_tensorflow_engine,
                              MF_WORDS("-c", mf_bootstrap_py, "tensorflow_converter",
                                       mf_tensorflow_converter_py, kind, folder),
                              .explains = true};
    return mf_run_converter(&converter, mf_buffer_span(&source->bytes), out, error);
}

/* A node, its name, and an op. An HloProto begins alike, but with no capital where the op is. */
static bool is_graph(mf_span bytes) {
    size_t length, name;
    if (!mf_accept_field(&bytes, 1, &length) || !mf_accept_field(&bytes, 1, &name) ||
        name >= bytes.length)
        return false;
    bytes = (mf_span){bytes.start + name, bytes.length - name};
    return mf_accept_field(&bytes, 2, &length) && bytes.length &&
           (isupper((unsigned char)*bytes.start) || *bytes.start == '_');
}

static mf_status decode_graph(const mf_reading *reading, const mf_source *source, mf_buffer *out,
                              mf_error *error) {
    return convert("a binary GraphDef", "graph", "", source, out, error);
}

const mf_file_format mf_binary_graphdef_format = {.comment = "#",
                                                  .has_ends = true,
                                                  .recognises = is_graph,
                                                  .decode = decode_graph,
                                                  .read = mf_convert_graphdef};

/* Version 1 of the schema, and a MetaGraphDef. */
static bool is_saved_model(mf_span bytes) {
    return mf_has_magic(bytes, 0, "\x08\x01\x12");
}

static mf_status decode_saved_model(const mf_reading *reading, const mf_source *source,
                                    mf_buffer *out, mf_error *error) {
    const char *path = source->path;
    char *folder = mf_is_directory(path) ? mf_strdup(path)
                   : mf_ends_with(path, MF_SAVED_MODEL_FILE)
                       ? mf_format("%.*s.", (int)(strlen(path) - strlen(MF_SAVED_MODEL_FILE)), path)
                       : mf_strdup("");
    mf_status status = convert("a SavedModel", "model", folder, source, out, error);
    free(folder);
    return status;
}

const mf_file_format mf_saved_model_format = {.comment = "#",
                                              .recognises = is_saved_model,
                                              .decode = decode_saved_model,
                                              .read = mf_convert_graphdef};
