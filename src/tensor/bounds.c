/* The accessors of a tensor's bounds. */
#include "tensor/candidates.h"
#include "tensor/planes.h"

static_assert(MF_POISON << MF_STATE_SHIFT <= UINT8_MAX, "a tag is one byte");

/* What a lane has of the planes that its tag leaves out. */
static const mf_bound usual = {.terms = 1};

/* Unrolled, each copy is a move or two. */
/* clang-format off */
#define EACH_PLANE_IN(plane, bits) _Pragma("GCC unroll 8") \
    for (int (plane) = 0; (plane) < MF_PLANE_COUNT; (plane)++) if ((bits) >> (plane) & 1)
/* clang-format on */

static mf_planes *new_planes(size_t lanes, uint8_t tag) {
    mf_planes *planes = mf_resize(NULL, sizeof *planes + lanes);
    *planes = (mf_planes){.mask = -1};
    memset(planes->tags, tag, lanes);
    return planes;
}

/* Gives each lane its own copy of the one bound. */
static void spread(mf_tensor *tensor) {
    assert(!tensor->base);
    size_t lanes = (size_t)mf_lanes(tensor), width = mf_plane_width(MF_PLANE_ENDS);
    mf_planes *planes = new_planes(lanes, tensor->planes->tags[0]);
    planes->present = 1U << MF_PLANE_ENDS;
    planes->of[MF_PLANE_ENDS] = mf_resize(NULL, lanes * width);
    for (size_t lane = 0; lane < lanes; lane++)
        memcpy(planes->of[MF_PLANE_ENDS] + lane * width, tensor->planes->of[MF_PLANE_ENDS], width);
    mf_free_planes(tensor);
    tensor->planes = planes;
}

void mf_add_planes(mf_tensor *tensor, unsigned wanted) {
    size_t lanes = (size_t)mf_lanes(tensor);
    if (!tensor->planes) {
        assert(!tensor->base && !mf_is_tuple(tensor));
        tensor->planes = new_planes(lanes, 0);
    } else if (!tensor->planes->mask) {
        spread(tensor);
    }
    EACH_PLANE_IN (plane, wanted & ~tensor->planes->present) {
        tensor->planes->of[plane] = mf_resize(NULL, lanes * mf_plane_width(plane));
        tensor->planes->present |= 1U << plane;
    }
}

void mf_open_as_one(mf_tensor *tensor, const mf_bound *bound) {
    assert(!tensor->planes && !tensor->base && bound->state == MF_OPEN &&
           mf_parts(tensor->element) == 1);
    if (!tensor->count)
        return;
    size_t width = mf_plane_width(MF_PLANE_ENDS);
    tensor->planes = new_planes(1, 1U << MF_PLANE_ENDS | MF_OPEN << MF_STATE_SHIFT);
    tensor->planes->mask = 0;
    tensor->planes->present = 1U << MF_PLANE_ENDS;
    tensor->planes->of[MF_PLANE_ENDS] = memcpy(mf_resize(NULL, width), bound, width);
}

bool mf_is_open_as_one(const mf_tensor *tensor) {
    return tensor->planes && !tensor->planes->mask;
}

bool mf_either_is_open_as_one(const mf_tensor *a, const mf_tensor *b, mf_bound *bound) {
    const mf_tensor *open = mf_is_open_as_one(a) ? a : b;
    if (!mf_is_open_as_one(open) || mf_least_known(open == a ? b : a).state == MF_POISON)
        return false;
    *bound = mf_bound_at(open, 0);
    return true;
}

typedef struct {
    uint8_t any, least, most;
} tag_summary;

MF_VECTORISED static tag_summary summarise_tags(const uint8_t *tags, int64_t count) {
    uint8_t any = 0, least = UINT8_MAX, most = 0;
    for (int64_t lane = 0; lane < count; lane++) {
        any |= tags[lane];
        least = MF_MIN(least, tags[lane]);
        most = MF_MAX(most, tags[lane]);
    }
    return (tag_summary){any, least, most};
}

void mf_begin_bounds(mf_tensor *tensor) {
    mf_add_planes(tensor, MF_ALL_PLANES);
}

void mf_settle_bounds(mf_tensor *tensor) {
    mf_planes *planes = tensor->planes;
    tag_summary tags = summarise_tags(planes->tags, mf_lanes(tensor));
    EACH_PLANE_IN (plane, planes->present & ~(unsigned)tags.any) {
        free(planes->of[plane]);
        planes->of[plane] = NULL;
    }
    planes->present &= tags.any;
    bool open = tags.least >> MF_STATE_SHIFT == MF_OPEN && tags.most >> MF_STATE_SHIFT == MF_OPEN &&
                !mf_is_complex(tensor->element);
    if (tags.any && !open)
        return;
    mf_bound first = open ? mf_bound_at(tensor, 0) : usual;
    mf_free_planes(tensor);
    tensor->planes = NULL;
    if (open)
        mf_open_as_one(tensor, &first);
}

void mf_free_planes(mf_tensor *tensor) {
    EACH_PLANE_IN (plane, tensor->planes->present)
        free(tensor->planes->of[plane]);
    free(tensor->planes);
}

int64_t mf_bounds_size(const mf_tensor *tensor) {
    if (!tensor->planes || !tensor->planes->mask)
        return 0;
    size_t width = 1;
    EACH_PLANE_IN (plane, tensor->planes->present)
        width += mf_plane_width(plane);
    return mf_lanes(tensor) * (int64_t)width;
}

static unsigned tag_at(const mf_tensor *tensor, int64_t lane) {
    assert(lane >= 0 && lane < mf_lanes(tensor));
    return tensor->planes ? tensor->planes->tags[lane & tensor->planes->mask] : 0;
}

mf_state mf_state_at(const mf_tensor *tensor, int64_t lane) {
    return (mf_state)(tag_at(tensor, lane) >> MF_STATE_SHIFT);
}

static inline void unpack(const mf_planes *planes, int64_t lane, unsigned tag, mf_bound *bound) {
    *bound = usual;
    lane &= planes->mask;
    EACH_PLANE_IN (plane, tag)
        memcpy((char *)bound + mf_plane_starts[plane],
               planes->of[plane] + (size_t)lane * mf_plane_width(plane), mf_plane_width(plane));
    bound->state = (uint8_t)(tag >> MF_STATE_SHIFT);
}

/* No rule looks at the quantum of an interval that is more than a point. */
static inline unsigned planes_needed(const mf_bound *bound) {
    unsigned needed = 1U << MF_PLANE_ENDS;
    EACH_PLANE_IN (plane, MF_ALL_PLANES & ~(1U << MF_PLANE_ENDS | 1U << MF_PLANE_EXACTNESS))
        if (memcmp((const char *)bound + mf_plane_starts[plane],
                   (const char *)&usual + mf_plane_starts[plane], mf_plane_width(plane)) != 0)
            needed |= 1U << plane;
    if (bound->steps > 0 || (!(bound->low.f < bound->high.f) && bound->quantum))
        needed |= 1U << MF_PLANE_EXACTNESS;
    return needed;
}

void mf_load_bounds(const mf_tensor *tensor, int64_t lane, int count, const mf_scalar *values,
                    mf_bound *bounds) {
    for (int i = 0; i < count; i++) {
        unsigned tag = tag_at(tensor, lane + i);
        if (tag)
            unpack(tensor->planes, lane + i, tag, &bounds[i]);
        else
            bounds[i] = mf_given(tensor->element, values ? values[i] : mf_get(tensor, lane + i));
    }
}

void mf_set_bound(mf_tensor *tensor, int64_t lane, const mf_bound *bound) {
    assert(lane >= 0 && lane < mf_lanes(tensor));
    assert(!bound->given || bound->state == MF_EXACT);
    assert(mf_is_open(bound) ? bound->why != NULL
                             : !mf_scalar_less(tensor->element, bound->high, bound->low));
    if (tensor->planes && !tensor->planes->mask)
        spread(tensor);
    if (bound->given) {
        if (tensor->planes)
            tensor->planes->tags[lane] = 0;
        return;
    }
    unsigned needed = mf_is_open(bound) ? 1U << MF_PLANE_ENDS : planes_needed(bound);
    if (!tensor->planes || needed & ~tensor->planes->present)
        mf_add_planes(tensor, needed);
    mf_planes *planes = tensor->planes;
    planes->tags[lane] = (uint8_t)(needed | (unsigned)bound->state << MF_STATE_SHIFT);
    EACH_PLANE_IN (plane, needed)
        memcpy(planes->of[plane] + (size_t)lane * mf_plane_width(plane),
               (const char *)bound + mf_plane_starts[plane], mf_plane_width(plane));
}

void mf_open_all(const mf_numerics *numerics, mf_tensor *tensor, const mf_bound *bound) {
    if (!mf_is_recorded(numerics, bound))
        return;
    if (mf_is_tuple(tensor)) {
        mf_tensor **items = tensor->data;
        for (int64_t i = 0; i < tensor->count; i++) {
            items[i] = mf_unshare(items[i]);
            mf_open_all(numerics, items[i], bound);
        }
        return;
    }
    mf_forget_candidates(tensor);
    for (int64_t lane = 0; lane < mf_lanes(tensor); lane++)
        if (mf_state_at(tensor, lane) < bound->state)
            mf_set_bound(tensor, lane, bound);
}

mf_tensor *mf_forget_signs_of_zeros(const mf_numerics *numerics, mf_tensor *tensor) {
    for (int64_t lane = 0; mf_is_inexact(tensor->element) && lane < mf_lanes(tensor); lane++) {
        mf_bound bound = mf_bound_at(tensor, lane);
        if (bound.state != MF_EXACT || bound.low.f != 0)
            continue;
        bound = mf_between(numerics, tensor->element, bound.low, bound.low);
        tensor = mf_unshare(tensor);
        mf_set_bound(tensor, lane, &bound);
    }
    return tensor;
}

mf_bound mf_least_known(const mf_tensor *tensor) {
    const mf_planes *planes = tensor->planes;
    int64_t lanes = !planes ? 0 : planes->mask ? mf_lanes(tensor) : 1, lane = 0;
    int state = lanes ? summarise_tags(planes->tags, lanes).most >> MF_STATE_SHIFT : MF_EXACT;
    if (state == MF_EXACT)
        return (mf_bound){0};
    while (planes->tags[lane] >> MF_STATE_SHIFT != state)
        lane++;
    return mf_bound_at(tensor, lane);
}
