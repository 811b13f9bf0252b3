/* The attributes that describe a sliding window. */
#ifndef MF_DIALECT_STABLEHLO_REDUCTION_SLIDING_H
#define MF_DIALECT_STABLEHLO_REDUCTION_SLIDING_H

#include "compute/window.h"
#include "dialect/stablehlo/stablehlo.h"

/* What an op calls each attribute. All are optional, and NULL if the op has none. Its padding is
 * always "padding". */
typedef struct {
    const char *strides, *base_dilations, *window_dilations;
} mf_hlo_sliding_names;

extern const mf_hlo_sliding_names mf_hlo_conv_window, mf_hlo_pool_window;

/* Reads and checks the attributes for a window of `sizes`. An evaluator may ignore the status. */
mf_status mf_hlo_read_sliding(const mf_op *op, const mf_hlo_sliding_names *names, mf_dims sizes,
                              mf_sliding *sliding, mf_error *error);
void mf_hlo_set_padding(mf_op *op, mf_dims low, mf_dims high);
/* Sets those that differ from their defaults. */
void mf_hlo_set_sliding(mf_op *op, const mf_hlo_sliding_names *names, const mf_sliding *sliding);
/* A window over `input`, with only the features that `names` has. */
mf_sliding mf_hlo_choose_sliding(mf_gen *gen, const mf_hlo_sliding_names *names, mf_dims input);

#endif
