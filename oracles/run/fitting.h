/* Searching for the dynamic sizes and integer arguments at which a function is defined. Samples
 * seldom hit them where several must suit each other, as those of a convolution or a reshape do. */
#ifndef MF_ORACLES_RUN_FITTING_H
#define MF_ORACLES_RUN_FITTING_H

#include "eval/trace.h"

enum { MF_MOST_FITS = 8, MF_MOST_UNKNOWNS = 64 };

/* A number for each dynamic dimension and each scalar integer among the arguments, in order. */
typedef struct {
    int64_t at[MF_MOST_UNKNOWNS];
} mf_fit;

typedef struct {
    int count;
    mf_fit at[MF_MOST_FITS];
} mf_fits;

/* Of those that it finds, gives the ones at which most of the function runs. No size is 0. */
void mf_find_fits(const mf_op *function, mf_world world, const mf_limits *limits, mf_fits *fits);
/* As mf_make_inputs. `make` fills in all that the fit leaves open. */
mf_status
mf_make_fitted_inputs(const mf_op *function, const mf_fit *fit,
                      mf_tensor *(*make)(void *context, mf_element element, mf_dims shape),
                      void *context, const mf_limits *limits, mf_tensors *inputs, mf_error *error);

#endif
