/* The attribute "result_accuracy", by which a program says how accurate a function must be. */
#ifndef MF_DIALECT_STABLEHLO_ACCURACY_H
#define MF_DIALECT_STABLEHLO_ACCURACY_H

#include "dialect/stablehlo/stablehlo.h"

#define MF_HLO_ACCURACY_ATTRS                                                                      \
    MF_ATTRS({"result_accuracy", MF_AS_DEFINED, MF_OPTIONAL, &mf_hlo_result_accuracy})

mf_status mf_hlo_check_accuracy(mf_inference *in);
/* As mf_eval_kernel, with the accuracy that the op asks for. */
mf_status mf_hlo_eval_function(mf_frame *frame, const mf_op *op);

#endif
