/* What read.c, which reads graphs, shares with read_tensor.c. */
#ifndef MF_FORMAT_TFLITE_READER_H
#define MF_FORMAT_TFLITE_READER_H

#include "format/tflite/schema.h"
#include "format/tflite/tflite.h"

typedef struct {
    mf_flat_reader file;
    mf_flat_vector codes, subgraphs, buffers;
    mf_module *module;
    const mf_limits *limits;
    int64_t spent; /* about the bytes of the module's text. Many tables may share one thing */
    int depth;
    mf_error *error;
} mf_tflite_reader;

mf_status mf_tflite_damaged(mf_tflite_reader *in, const char *format, ...) MF_PRINTF(2, 3);
/* Counts against the limit on a file's size, and fails too if the file has proved damaged. */
mf_status mf_tflite_spend(mf_tflite_reader *in, int64_t bytes);

/* Each takes a tensor's table. The name is in the module's arena. */
const char *mf_tflite_tensor_name(mf_tflite_reader *in, size_t tensor);
/* Unless it is `allocated`, the sizes that the model leaves open are dynamic. */
mf_status mf_tflite_tensor_type(mf_tflite_reader *in, size_t tensor, bool allocated,
                                const mf_type **type);
/* A detached op, for a tensor that no operator gives. */
mf_status mf_tflite_constant(mf_tflite_reader *in, size_t tensor, mf_op **constant);

#endif
