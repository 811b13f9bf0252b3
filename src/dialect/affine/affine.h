/* What the files of the affine dialect share. */
#ifndef MF_DIALECT_AFFINE_AFFINE_H
#define MF_DIALECT_AFFINE_AFFINE_H

#include "dialect/affine/map.h"
#include "text/syntax.h"

extern const mf_op_def mf_affine_inline_ops[], mf_affine_index_ops[];

/* Reads the map or set `name`, whose inputs are the operands from `first`. */
mf_status mf_affine_read_use(mf_inference *in, const char *name, int first, mf_affine_map *map);
/* The same for printing an op that has been verified. */
mf_affine_map mf_affine_use(mf_arena *arena, const mf_op *op, const char *name, int first);

#endif
