/* The custom calls to LAPACK that JAX writes for a CPU, on real matrices with any batch dimensions.
 * Most factorisations are not unique, so their results are open, and the judge checks residuals. */
#ifndef MF_DIALECT_STABLEHLO_RUNTIME_LAPACK_H
#define MF_DIALECT_STABLEHLO_RUNTIME_LAPACK_H

#include "compute/triangular.h"
#include "eval/interpreter.h"

typedef enum {
    MF_NOT_LAPACK,
    MF_POTRF, /* A -> its Cholesky factor, info */
    MF_TRSM,  /* a triangle, B -> X */
    MF_GETRF, /* A -> L and U, pivots, info */
    MF_GEQRF, /* A -> R and reflectors, their scales */
    MF_ORGQR, /* reflectors, their scales -> Q */
    MF_SYEVD, /* A -> V, W, info */
    MF_GESDD, /* A -> scratch, S, U, Vt, info */
} mf_routine;

typedef struct {
    mf_routine routine;
    int64_t batches;
    mf_triangular_system system; /* potrf and syevd have only `lower` */
    bool values_only;            /* gesdd leaves U and Vt unset */
} mf_lapack_call;

/* MF_NOT_LAPACK unless the op's name, types, layouts and options are all those of a routine. */
mf_lapack_call mf_lapack_call_of(const mf_op *op);

static inline bool mf_calls_lapack(const mf_op *op) {
    return mf_lapack_call_of(op).routine != MF_NOT_LAPACK;
}

mf_status mf_eval_lapack(mf_frame *frame, const mf_op *op);

#endif
