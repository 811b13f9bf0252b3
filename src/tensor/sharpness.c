#include "tensor/sharpness.h"

#include "tensor/planes.h"

#include <float.h>

static double number_at(const mf_tensor *tensor, int64_t lane) {
    return mf_scalar_number(tensor->element, mf_get(tensor, lane));
}

/* How far a bounded lane may be from its nominal value. */
static double radius_at(const mf_tensor *tensor, int64_t lane, double value) {
    mf_bound bound = mf_bound_at(tensor, lane);
    double below = value - mf_scalar_number(tensor->element, bound.low),
           above = mf_scalar_number(tensor->element, bound.high) - value;
    return MF_MAX(below, above);
}

double mf_radius_at(const mf_tensor *tensor, int64_t lane) {
    mf_bound bound = mf_bound_at(tensor, lane);
    if (bound.state != MF_BOUNDED)
        return bound.state == MF_EXACT ? 0 : INFINITY;
    mf_scalar low, high;
    mf_permitted_ends(tensor->element, &bound, &low, &high);
    double value = number_at(tensor, lane), below = value - mf_scalar_number(tensor->element, low),
           above = mf_scalar_number(tensor->element, high) - value;
    return isnan(below) || isnan(above) ? INFINITY : MF_MAX(below, above);
}

static bool is_sharp(const mf_tensor *tensor, int64_t lane) {
    mf_state state = mf_state_at(tensor, lane);
    if (state != MF_BOUNDED)
        return state == MF_EXACT;
    mf_element element = tensor->element;
    double value = number_at(tensor, lane), size = fabs(value);
    if (mf_is_complex(element))
        size = hypot(size, number_at(tensor, lane ^ 1));
    double tolerance = size * 0x1p-10;
    if (mf_is_inexact(element) && element.bits < 32)
        tolerance = (element.bits < 16 ? 2 : 8) * mf_ulp(mf_format_of(element), size);
    if (mf_is_integer(element) && mf_bound_at(tensor, lane).terms < 0)
        tolerance = fmax(tolerance, 1);
    return isfinite(size) && radius_at(tensor, lane, value) <= tolerance;
}

const char mf_unknown_steps[] = "its bounds have grown to take in most of its stored values";

bool mf_is_in_steps(const mf_tensor *tensor) {
    if (mf_is_integer(tensor->element) && mf_is_open_as_one(tensor))
        return mf_bound_at(tensor, 0).why == mf_unknown_steps;
    bool may_be =
        mf_is_integer(tensor->element) && tensor->planes && tensor->planes->of[MF_PLANE_TERMS];
    for (int64_t lane = 0; may_be && lane < tensor->count; lane++)
        if (mf_state_at(tensor, lane) == MF_BOUNDED && mf_bound_at(tensor, lane).terms < 0)
            return true;
    return false;
}

double mf_typical_size(const mf_tensor *tensor) {
    double mean = 0, share = 1 / (double)MF_MAX(mf_lanes(tensor), 1);
    bool floats = mf_is_inexact(tensor->element);
    for (int64_t first = 0; first < mf_lanes(tensor); first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, mf_lanes(tensor) - first);
        mf_scalar values[MF_BLOCK];
        mf_load(tensor, first, count, values);
        for (int i = 0; i < count; i++) {
            double size = fabs(floats ? values[i].f : mf_scalar_number(tensor->element, values[i]));
            mean += isfinite(size) ? size * share : 0;
        }
    }
    return mean;
}

/* What mf_tally_tensor does, for a block of floats that are all bounded. Returns false, and counts
 * nothing, if they are not. */
MF_VECTORISED static bool tally_block(const mf_tensor *tensor, int64_t first, double typical,
                                      mf_tally *tally) {
    mf_float_format format = *mf_format_of(tensor->element);
    const uint8_t *tags = tensor->planes->tags + first;
    const double *ends = (const double *)tensor->planes->of[MF_PLANE_ENDS] + 2 * first;
    mf_scalar values[MF_BLOCK];
    int others = 0, sharp = 0, meaningful = 0;
    for (int i = 0; i < MF_BLOCK; i++)
        others |= tags[i] >> MF_STATE_SHIFT != MF_BOUNDED;
    if (others)
        return false;
    mf_load(tensor, first, MF_BLOCK, values);
    double ulps = format.bits < 16 ? 2 : 8;
    for (int64_t i = 0; i < MF_BLOCK; i++) {
        double value = values[i].f, below = value - ends[2 * i], above = ends[2 * i + 1] - value,
               radius = MF_MAX(below, above), size = fabs(value);
        int32_t exponent = (int32_t)(values[i].u >> 52 & 0x7ff) - 1023;
        double ulp =
            mf_block_power_of_two(MF_MAX(exponent, format.min_exponent) - format.precision + 1);
        bool tight =
            (size <= DBL_MAX) & (radius <= (format.bits < 32 ? ulps * ulp : size * 0x1p-10));
        sharp += tight;
        meaningful += tight | (radius <= typical / 8);
    }
    mf_tally_add(tally, &(mf_tally){0, MF_BLOCK, MF_BLOCK, sharp, meaningful});
    return true;
}

void mf_tally_tensor(const mf_tensor *tensor, mf_tally *tally) {
    if (mf_is_tuple(tensor)) {
        for (int64_t i = 0; i < tensor->count; i++)
            mf_tally_tensor(mf_tuple_item(tensor, i), tally);
        return;
    }
    bool floats = mf_is_inexact(tensor->element);
    int64_t lanes = mf_lanes(tensor);
    if (!floats && !tensor->planes) {
        mf_tally_add(tally, &(mf_tally){.counted = lanes, .sharp = lanes, .meaningful = lanes});
        return;
    }
    if (mf_is_open_as_one(tensor)) {
        tally->counted += lanes;
        return;
    }
    bool in_blocks = tensor->element.kind == MF_KIND_FLOAT && lanes > MF_PIECE && tensor->planes &&
                     tensor->planes->of[MF_PLANE_ENDS];
    double typical = in_blocks ? mf_typical_size(tensor) : -1;
    for (int64_t lane = 0; lane < lanes; lane++) {
        if (in_blocks && lane % MF_BLOCK == 0 && lane + MF_BLOCK <= lanes &&
            tally_block(tensor, lane, typical, tally)) {
            lane += MF_BLOCK - 1;
            continue;
        }
        mf_state state = mf_state_at(tensor, lane);
        if (floats && state == MF_EXACT &&
            !isfinite(tensor->planes ? mf_bound_at(tensor, lane).low.f : mf_get(tensor, lane).f)) {
            tally->special++;
            continue;
        }
        bool sharp = is_sharp(tensor, lane), loose = !sharp && state == MF_BOUNDED;
        if (loose && typical < 0)
            typical = mf_typical_size(tensor);
        tally->counted++;
        tally->bounded += state == MF_BOUNDED;
        tally->sharp += sharp;
        tally->meaningful +=
            sharp || (loose && radius_at(tensor, lane, number_at(tensor, lane)) <= typical / 8);
    }
}

void mf_tally_add(mf_tally *total, const mf_tally *part) {
    total->special += part->special;
    total->counted += part->counted;
    total->bounded += part->bounded;
    total->sharp += part->sharp;
    total->meaningful += part->meaningful;
}
