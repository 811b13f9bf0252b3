/* What the files of the affine dialect share. */
#ifndef MF_DIALECT_AFFINE_AFFINE_H
#define MF_DIALECT_AFFINE_AFFINE_H

#include "ir/infer.h"
#include "text/syntax.h"

extern const mf_op_def mf_affine_inline_ops[], mf_affine_index_ops[];

#endif
