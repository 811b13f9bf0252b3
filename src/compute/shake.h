/* A shaken run: one whose latitude has a `shake`. Each result is moved at random by a few times
 * what rounding usually moves it, and is then taken as given, so the spread of several runs shows
 * how rounding errors really add up. docs/envelope.md has the method.
 *
 * The interpreter settles every value, which serves any op. The other functions are what kernels
 * do in place of their bounds: they are faster, and a sum's usual error is far below its worst. */
#ifndef MF_COMPUTE_SHAKE_H
#define MF_COMPUTE_SHAKE_H

#include "compute/contraction.h"

/* Makes each bounded float a number in or near its interval. Takes over the reference. */
mf_tensor *mf_settle(mf_latitude latitude, mf_tensor *tensor);

/* A given tensor as if it had just been rounded to its type. */
mf_tensor *mf_shaken_rounding(mf_latitude latitude, const mf_tensor *tensor);

/* These take the arguments of the kernels that call them, in a shaken run. They give NULL, or
 * false, to leave the work to the kernel. */
mf_tensor *mf_shaken_elementwise(const mf_numerics *numerics, const mf_kernel *kernel,
                                 const mf_tensor *a, const mf_tensor *b);
mf_tensor *mf_shaken_convert(const mf_numerics *numerics, const mf_tensor *source,
                             mf_element element);
mf_tensor *mf_shaken_contract(const mf_numerics *numerics, const mf_contraction *contraction,
                              const mf_tensor *left, const mf_tensor *right);
bool mf_shaken_sum(const mf_site *site, const mf_tensor *input, mf_group group, mf_cell *total);

#endif
