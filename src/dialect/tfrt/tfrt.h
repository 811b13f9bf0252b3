/* The basic kernels of TensorFlow's runtime. Kernels run in the order of the text, which is one
 * that their chains permit. */
#ifndef MF_DIALECT_TFRT_TFRT_H
#define MF_DIALECT_TFRT_TFRT_H

#include "eval/interpreter.h"

extern const mf_op_def mf_tfrt_control_ops[];

#endif
