/* ONNX's files. docs/onnx.md says how a model is spelled in MLIR. */
#ifndef MF_FORMAT_ONNX_ONNX_H
#define MF_FORMAT_ONNX_ONNX_H

#include "format/format.h"

/* Attributes of the entry's arguments and results: its name in the model, and "0:batch,1:length".
 */
#define MF_ONNX_NAME "onnx.name"
#define MF_ONNX_SYMBOLS "onnx.dim_params"
/* Followed by a dot and a domain other than the default, the module's attribute for its version. */
#define MF_ONNX_OPSET "onnx.opset"

/* External data is looked for beside `path`. The caller frees the module whatever the outcome. */
mf_status mf_read_onnx(const mf_reading *reading, const char *path, mf_span bytes,
                       mf_module **module, mf_error *error);

typedef struct {
    int opset;     /* 0 for the module's own */
    bool numbered; /* inputs are in0, in1, ... and outputs out0, out1, ..., whatever their names */
} mf_onnx_writing;

mf_status mf_append_onnx(mf_buffer *out, const mf_op *function, mf_onnx_writing writing,
                         mf_error *error);

#endif
