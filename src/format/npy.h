/* NumPy's .npy files. */
#ifndef MF_FORMAT_NPY_H
#define MF_FORMAT_NPY_H

#include "tensor/tensor.h"

/* NumPy cannot name every element type. A file whose descriptor says nothing against `expected`
 * takes that type; `expected` may be of MF_KIND_NONE. `file` is a tensor of bytes, which the
 * result shares if it can. */
mf_status mf_parse_npy(const mf_tensor *file, mf_element expected, const mf_limits *limits,
                       mf_tensor **tensor, mf_error *error);
/* Types that NumPy lacks are written as ml_dtypes writes them, with untyped descriptors. */
mf_status mf_append_npy(mf_buffer *out, const mf_tensor *tensor, mf_error *error);

#endif
