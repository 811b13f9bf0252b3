#include "format/onnx/onnx.h"

#include "ir/function.h"
#include "ir/verify.h"
#include "text/printer.h"

/* The version of its IR comes first, where a SavedModel has 1. */
static bool begins_model(mf_span bytes) {
    return bytes.length > 2 && bytes.start[0] == '\x08' && bytes.start[1] > 1 &&
           bytes.start[1] < 32;
}

static mf_status decode(const mf_reading *reading, const mf_source *source, mf_buffer *out,
                        mf_error *error) {
    mf_module *module;
    mf_status status =
        mf_read_onnx(reading, source->path, mf_buffer_span(&source->bytes), &module, error);
    if (status == MF_OK)
        status = mf_verify_as_read(module, error);
    if (status == MF_OK)
        mf_print_module(out, module, (mf_print_options){.origins = true});
    mf_module_free(module);
    return status;
}

static mf_status write_model(const mf_module *module, mf_writing writing, mf_buffer *out,
                             mf_error *error) {
    mf_op *entry;
    MF_TRY(mf_find_entry(module, writing.entry, &entry, error));
    return mf_append_onnx(out, entry, (mf_onnx_writing){0}, error);
}

const mf_file_format mf_onnx_format = {".onnx", .recognises = begins_model, .decode = decode,
                                       .write = write_model};
