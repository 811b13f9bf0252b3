/* The tfl dialect. Most of its ops have the rows of tf's, under other names. */
#ifndef MF_DIALECT_TFL_TFL_H
#define MF_DIALECT_TFL_TFL_H

#include "dialect/tf/tf.h"

#define MF_TFL_LIKE(name, operands_, results_, tf_name)                                            \
    name, .operands = (operands_), .results = (results_), .like = "tf." tf_name
#define MF_TFL_FUSED                                                                               \
    { "fused_activation_function", MF_AS_DEFINED, MF_REQUIRED, &mf_tfl_activation }
#define MF_TFL_NUMBER(name, fallback)                                                              \
    { name, MF_AS_I32, MF_OPTIONAL, NULL, fallback }

extern const mf_op_def mf_tfl_layer_ops[];

#endif
