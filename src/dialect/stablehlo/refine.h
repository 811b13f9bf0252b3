/* The passes that turn a module with dynamic shapes into one that XLA can compile. */
#ifndef MF_DIALECT_STABLEHLO_REFINE_H
#define MF_DIALECT_STABLEHLO_REFINE_H

#include "rewrite/pass.h"

extern const mf_pass mf_hlo_refine_arguments_pass, mf_hlo_refine_shapes_pass;

#endif
