/* Lanes that must be one of a few values, such as a place that several updates overwrite. A lane's
 * bound is the hull of them, and that is all that kernels see. The list stays with the tensor and
 * its reshapes for the judge, and is gone from a copy and once the tensor is changed. */
#ifndef MF_TENSOR_CANDIDATES_H
#define MF_TENSOR_CANDIDATES_H

#include "tensor/tensor.h"

typedef struct mf_candidate {
    int64_t lane;
    mf_bound bound;
} mf_candidate;

typedef struct mf_candidates {
    MF_ARRAY(mf_candidate) list;
} mf_candidates;

/* Writes one of an element's candidates to an unshared tensor. The last is the nominal value.
 * Settle the candidates after the last of all. */
void mf_write_candidate(const mf_numerics *numerics, mf_tensor *tensor, int64_t index,
                        const mf_cell *cell, bool first);
void mf_settle_candidates(mf_tensor *tensor);
void mf_forget_candidates(mf_tensor *tensor);

/* Those of one lane. There are none if its bound says all. */
int mf_candidates_at(const mf_tensor *tensor, int64_t lane, const mf_candidate **first);
bool mf_lane_permits(mf_latitude latitude, const mf_tensor *tensor, int64_t lane,
                     mf_scalar observed);
/* Skips lanes that plainly permit what is observed, from `lane` on, and gives the next to look at.
 * The tensors have one type and shape. */
int64_t mf_next_doubtful_lane(const mf_tensor *tensor, const mf_tensor *observed, int64_t lane);
/* As mf_append_bound, or "{1, 100}". */
void mf_append_permitted(mf_buffer *out, const mf_tensor *tensor, int64_t lane);

#endif
