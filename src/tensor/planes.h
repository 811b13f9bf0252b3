/* How a tensor keeps its bounds; only src/tensor looks here. Each group of an mf_bound's fields has
 * an array of its own, a plane, which exists once some lane needs it. A lane's tag has its state
 * and a bit for each plane that holds something of it; the rest of its fields have their usual
 * values. A given lane has the tag 0, and a tensor with no others has no planes at all. */
#ifndef MF_TENSOR_PLANES_H
#define MF_TENSOR_PLANES_H

#include "tensor/tensor.h"

#include <stddef.h>

typedef enum {
    MF_PLANE_ENDS, /* or the reason and origin */
    MF_PLANE_EXCESS,
    MF_PLANE_FACTORS,
    MF_PLANE_TERMS,
    MF_PLANE_EXPONENTS,
    MF_PLANE_EXACTNESS, /* steps and quantum */
    MF_PLANE_COUNT
} mf_plane;

enum { MF_STATE_SHIFT = MF_PLANE_COUNT, MF_ALL_PLANES = (1 << MF_STATE_SHIFT) - 1 };

/* The views of a tensor share this, and so see the planes that it gains. */
typedef struct mf_planes {
    char *of[MF_PLANE_COUNT];
    unsigned present; /* a bit for each that is not NULL */
    int64_t mask; /* of a lane's number: all ones, or 0 if one open bound stands for every lane */
    uint8_t tags[];
} mf_planes;

/* Where each plane's fields start in an mf_bound. They end where the next plane's start. */
static const size_t mf_plane_starts[MF_PLANE_COUNT + 1] = {
    offsetof(mf_bound, low),   offsetof(mf_bound, excess),    offsetof(mf_bound, up),
    offsetof(mf_bound, terms), offsetof(mf_bound, exponents), offsetof(mf_bound, steps),
    sizeof(mf_bound)};

static inline size_t mf_plane_width(int plane) {
    return mf_plane_starts[plane + 1] - mf_plane_starts[plane];
}

/* Adds the tags, and the planes whose bits are in `wanted`, unless it has them. Each lane then has
 * a bound of its own. */
void mf_add_planes(mf_tensor *tensor, unsigned wanted);
void mf_free_planes(mf_tensor *tensor);

#endif
