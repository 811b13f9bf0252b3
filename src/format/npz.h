/* NumPy's .npz files: zip archives of .npy files. */
#ifndef MF_FORMAT_NPZ_H
#define MF_FORMAT_NPZ_H

#include "ir/type.h"

/* Appends the array called `name` or, if that is NULL, every array in the order in which they were
 * saved. Item i of `values` is meant for item i of `types`, if there is one: see mf_parse_npy. */
mf_status mf_read_npz(const char *path, const char *name, mf_types types, const mf_limits *limits,
                      mf_tensors *values, mf_error *error);

#endif
