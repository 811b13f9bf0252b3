/* The MLIR function that runs a case under mlir-runner, and the reading of what it prints.
 *
 * It calls the entry function on each set of inputs, and prints each result's sizes and then the
 * bits of its elements, as a line of 16 hexadecimal digits each. It needs only libc's putchar. */
#ifndef MF_ORACLES_ENGINES_MLIR_DRIVER_H
#define MF_ORACLES_ENGINES_MLIR_DRIVER_H

#include "eval/case.h"

#define MF_DRIVER "misfold_driver"

/* Appends the case's module with the driver in it. MF_UNSUPPORTED if it cannot pass some type. */
mf_status mf_write_driver(const mf_case *test, mf_buffer *out, mf_error *error);
/* Appends the results for each set of inputs. Returns false if `printed` is anything else. */
bool mf_read_driver_output(const mf_case *test, const char *printed, mf_tensor_sets *results);

#endif
