/* .tflite files, as modules in the tfl dialect. */
#ifndef MF_FORMAT_TFLITE_TFLITE_H
#define MF_FORMAT_TFLITE_TFLITE_H

#include "format/format.h"

/* The first subgraph is @main. An op's origin is the name of its first tensor. The module is not
 * verified. The caller frees it whatever the outcome. */
mf_status mf_read_tflite(const mf_reading *reading, mf_span bytes, mf_module **module,
                         mf_error *error);
/* `out` is empty. Calls are inlined. */
mf_status mf_write_tflite(const mf_op *function, mf_buffer *out, mf_error *error);
/* The same for a case; but while that is still what was read from a file, gives the file itself. */
mf_status mf_tflite_of_case(const mf_case *test, const mf_limits *limits, mf_buffer *out,
                            mf_error *error);

#endif
