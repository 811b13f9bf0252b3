/* The accessors of a tensor's bounds, a block of floats at a time. */
#include "tensor/planes.h"

#define EACH_LANE for (int i = 0; i < count; i++)
#define PLANE(type, plane) ((type *)planes->of[plane])

/* A lane of the last plane is its steps, and a word that starts with its quantum. */
static_assert(offsetof(mf_bound, quantum) - offsetof(mf_bound, steps) == sizeof(float) &&
                  sizeof(mf_bound) - offsetof(mf_bound, quantum) == sizeof(int32_t),
              "the plane of exactness has pairs of words");

/* A given lane keeps what the block has. Others get what the planes hold, or the usual value. */
#define TAKE(field, plane, type, item, usual)                                                      \
    do {                                                                                           \
        const type *restrict items = PLANE(const type, plane);                                     \
        if (any >> (plane)&1) {                                                                    \
            EACH_LANE {                                                                            \
                int64_t lane = first + (offsets ? offsets[i] : i);                                 \
                __typeof__(*block->field) held = (item), old = block->field[i];                    \
                block->field[i] = tags[i] >> (plane)&1 ? held : tags[i] ? (usual) : old;           \
            }                                                                                      \
        } else {                                                                                   \
            EACH_LANE block->field[i] = tags[i] ? (usual) : block->field[i];                       \
        }                                                                                          \
    } while (0)

MF_INLINE void take_planes(const mf_planes *planes, int64_t first, const int64_t *restrict offsets,
                           int count, const int32_t *restrict tags, int32_t any,
                           mf_bound_block *restrict block) {
    TAKE(low, MF_PLANE_ENDS, double, items[2 * lane], 0);
    TAKE(high, MF_PLANE_ENDS, double, items[2 * lane + 1], 0);
    TAKE(excess, MF_PLANE_EXCESS, double, items[lane], 0);
    TAKE(up, MF_PLANE_FACTORS, float, items[2 * lane], 0);
    TAKE(down, MF_PLANE_FACTORS, float, items[2 * lane + 1], 0);
    TAKE(terms, MF_PLANE_TERMS, float, items[lane], 1);
    TAKE(exponents, MF_PLANE_EXPONENTS, float, items[lane], 0);
    TAKE(steps, MF_PLANE_EXACTNESS, float, items[2 * lane], 0);
    TAKE(quantum, MF_PLANE_EXACTNESS, int32_t, (int16_t)items[2 * lane + 1], 0);
    EACH_LANE block->state[i] = tags[i] >> MF_STATE_SHIFT;
}

MF_VECTORISED static void load_planes(const mf_planes *planes, mf_lane_run lanes,
                                      const mf_scalar *values, mf_bound_block *restrict block) {
    int count = lanes.count;
    int32_t tags[MF_BLOCK], any = 0, given = 0;
    if (lanes.offsets)
        EACH_LANE tags[i] = planes->tags[lanes.first + lanes.offsets[i]];
    else
        EACH_LANE tags[i] = planes->tags[lanes.first + i];
    EACH_LANE {
        any |= tags[i];
        given |= !tags[i];
    }
    if (given)
        mf_give_block(count, values, block);
    if (any && lanes.offsets)
        take_planes(planes, lanes.first, lanes.offsets, count, tags, any, block);
    else if (any)
        take_planes(planes, lanes.first, NULL, count, tags, any, block);
}

void mf_load_bound_block(const mf_tensor *tensor, mf_lane_run lanes, const mf_scalar *values,
                         mf_bound_block *block) {
    assert(tensor->element.kind == MF_KIND_FLOAT && lanes.count <= MF_BLOCK);
    if (tensor->planes && tensor->planes->mask) {
        load_planes(tensor->planes, lanes, values, block);
        return;
    }
    mf_give_block(lanes.count, values, block);
    for (int i = 0; tensor->planes && i < lanes.count; i++)
        block->state[i] = MF_OPEN;
}

#define PUT(plane, type, width, ...)                                                               \
    do {                                                                                           \
        type *restrict items = PLANE(type, plane) + (width)*lane;                                  \
        if (any >> (plane)&1)                                                                      \
            EACH_LANE {                                                                            \
                __VA_ARGS__;                                                                       \
            }                                                                                      \
    } while (0)

MF_VECTORISED static bool store_planes(mf_planes *planes, int64_t lane, int count,
                                       const mf_bound_block *restrict block) {
    uint8_t *restrict tags = planes->tags + lane;
    int32_t any = 0, hard = 0;
    EACH_LANE {
        bool point = !(block->low[i] < block->high[i]);
        int32_t tag = 1 << MF_PLANE_ENDS | (block->excess[i] != 0) << MF_PLANE_EXCESS |
                      ((block->up[i] != 0) | (block->down[i] != 0)) << MF_PLANE_FACTORS |
                      (block->terms[i] != 1) << MF_PLANE_TERMS |
                      (block->exponents[i] != 0) << MF_PLANE_EXPONENTS |
                      ((block->steps[i] > 0) | (point & (block->quantum[i] != 0)))
                          << MF_PLANE_EXACTNESS |
                      block->state[i] << MF_STATE_SHIFT;
        tag = block->hard[i] ? 0 : tag;
        tags[i] = (uint8_t)tag;
        any |= tag;
        hard |= block->hard[i];
    }
    PUT(MF_PLANE_ENDS, double, 2, items[2 * i] = block->low[i], items[2 * i + 1] = block->high[i]);
    PUT(MF_PLANE_EXCESS, double, 1, items[i] = block->excess[i]);
    PUT(MF_PLANE_FACTORS, float, 2, items[2 * i] = block->up[i], items[2 * i + 1] = block->down[i]);
    PUT(MF_PLANE_TERMS, float, 1, items[i] = block->terms[i]);
    PUT(MF_PLANE_EXPONENTS, float, 1, items[i] = block->exponents[i]);
    PUT(MF_PLANE_EXACTNESS, float, 2, items[2 * i] = block->steps[i]);
    PUT(MF_PLANE_EXACTNESS, int32_t, 2, items[2 * i + 1] = block->quantum[i] & 0xffff);
    return !hard;
}

bool mf_store_bound_block(mf_tensor *tensor, int64_t lane, int count, const mf_bound_block *block) {
    assert(tensor->planes && tensor->planes->present == MF_ALL_PLANES);
    return store_planes(tensor->planes, lane, count, block);
}
