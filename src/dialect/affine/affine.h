/* What the files of the affine dialect share. */
#ifndef MF_DIALECT_AFFINE_AFFINE_H
#define MF_DIALECT_AFFINE_AFFINE_H

#include "eval/interpreter.h"
#include "text/syntax.h"

extern const mf_op_def mf_affine_inline_ops[], mf_affine_index_ops[];

typedef struct {
    int64_t least, greatest; /* of a map's results */
    bool holds;              /* every constraint of a set */
    bool overflows;
} mf_affine_outcome;

/* For a map that steers the run, whose inputs start at `*next`. Moves that past them. */
mf_status mf_affine_decide(mf_frame *frame, const mf_op *op, const mf_affine_map *map, int *next,
                           mf_affine_outcome *out);

#endif
