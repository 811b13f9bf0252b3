/* How much an envelope rules out. One that permits everything raises no false alarm either, so
 * every verdict comes with this measure. */
#ifndef MF_TENSOR_SHARPNESS_H
#define MF_TENSOR_SHARPNESS_H

#include "tensor/tensor.h"

/* Counts of lanes. */
typedef struct {
    int64_t special; /* exact NaNs and infinities, which count for nothing below */
    int64_t counted;
    int64_t bounded;    /* of the counted, those with an interval, however wide */
    int64_t sharp;      /* exact, or bounded within 2^-10 of the value (8 ULP in 16 bits) */
    int64_t meaningful; /* sharp, or bounded within an eighth of the tensor's typical size */
} mf_tally;

/* Marks an integer's bound as that of a quantised number, which is sharp within one step. An
 * integer has no other use for `terms`. */
static inline void mf_mark_as_steps(mf_bound *bound) {
    bound->terms = -1;
}

/* Why a quantised tensor is open as one. */
extern const char mf_unknown_steps[];
/* Whether that is so, or some lane that is not exact is marked. */
bool mf_is_in_steps(const mf_tensor *tensor);

/* The mean size of the nominal values, with 0 for each that is not finite. */
double mf_typical_size(const mf_tensor *tensor);
/* How far the values of the type that a lane permits are from its nominal one. Infinite if it is
 * open. */
double mf_radius_at(const mf_tensor *tensor, int64_t lane);

/* Adds the tensor's lanes to `tally`. */
void mf_tally_tensor(const mf_tensor *tensor, mf_tally *tally);
void mf_tally_add(mf_tally *total, const mf_tally *part);

/* From 0 to 1, and 1 if nothing was counted. */
static inline double mf_sharpness(const mf_tally *tally) {
    return tally->counted ? (double)tally->sharp / (double)tally->counted : 1;
}

#endif
