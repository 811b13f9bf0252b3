#include "compute/shake.h"

#include "base/parallel.h"
#include "compute/convert.h"
#include "number/function.h"
#include "number/interval.h"
#include "tensor/sharpness.h"

/* A rounding is taken to move a value by up to this many times the most that it can. That makes
 * the noise outweigh the errors of the engine and of our own nominal run together, and survive
 * being rounded to the value's type. */
#define EXAGGERATION 3.0

/* The kernels' own rules know more of subnormals, poles and overflow, and a tensor that is smaller
 * than this can afford them. */
enum { LEAST_ELEMENTS = 4096 };

enum { LEAST_BIASED_TERMS = 16, SAMPLED_SUMS = 8, PARTS = 8 };

static const mf_numerics plain = {MF_NOMINAL};

/* From -loudness to loudness. It depends on the value alone, because equal values round alike, and
 * their errors then do not cancel. The mixing is SplitMix64's. */
MF_INLINE double draw(const mf_shake *shake, double value) {
    uint64_t bits = ((mf_scalar){.f = value}).u + shake->seed;
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (double)(int32_t)(bits >> 32) * 0x1p-31 * shake->loudness;
}

static double settled(const mf_shake *shake, const mf_float_format *format, const mf_bound *bound,
                      double value) {
    if (bound->state == MF_EXACT || mf_is_point(bound))
        return value;
    double radius = bound->high.f / 2 - bound->low.f / 2, centre = bound->low.f + radius,
           reach = radius + (EXAGGERATION - 1) * format->unit * fabs(centre),
           chance = draw(shake, centre), chosen = centre + reach * chance;
    /* An interval that ends at zero comes of a subnormal, which is either flushed or kept. */
    if (bound->low.f == 0 || bound->high.f == 0)
        return chance < 0 ? 0 * centre : 2 * centre;
    /* Terms that nearly cancel often give zero itself, which a comparison may turn on. */
    if (bound->low.f < 0 && bound->high.f > 0 && fabs(chance) < shake->loudness / 4)
        return 0;
    return bound->low.f > 0 ? fmax(chosen, 0) : bound->high.f < 0 ? fmin(chosen, 0) : chosen;
}

/* A product that is regrouped with later factors may overflow or underflow. */
static void keep_extreme_factors(mf_tensor *settled, int64_t lane, const mf_bound *before) {
    mf_bound bound = mf_bound_at(settled, lane);
    float range = (float)-mf_format_of(settled->element)->min_exponent;
    if (before->up - bound.up < range / 4 && bound.down - before->down < range / 4)
        return;
    bound.up = MF_MAX(bound.up, before->up);
    bound.down = MF_MIN(bound.down, before->down);
    bound.given = false;
    mf_set_bound(settled, lane, &bound);
}

mf_tensor *mf_settle(mf_latitude latitude, mf_tensor *tensor) {
    if (!mf_has_bounds(tensor) || mf_is_open_as_one(tensor) || !mf_is_inexact(tensor->element))
        return tensor;
    mf_tensor *result = mf_tensor_new(tensor->element, tensor->shape);
    const mf_float_format *format = mf_format_of(tensor->element);
    for (int64_t lane = 0; lane < mf_lanes(tensor); lane++) {
        mf_scalar value = mf_get(tensor, lane);
        mf_bound bound = mf_bound_at(tensor, lane);
        bool unknown = mf_is_open(&bound) || (bound.state == MF_BOUNDED && !mf_is_finite(&bound));
        value.f = unknown ? value.f : settled(&latitude->shake, format, &bound, value.f);
        mf_set(result, lane, value);
        if (unknown)
            mf_set_bound(result, lane, &bound);
        else if (tensor->count < LEAST_ELEMENTS)
            keep_extreme_factors(result, lane, &bound);
    }
    mf_release(tensor);
    return result;
}

static bool is_plain_float(const mf_tensor *tensor) {
    return tensor->element.kind == MF_KIND_FLOAT && !mf_has_bounds(tensor);
}

/* Moves each value that differs from its `exact` one by up to `relative` of its size. A subnormal
 * may also be flushed. */
MF_VECTORISED static void move(mf_shake shake, double tiny, double relative, int count,
                               const mf_scalar *restrict exact, const mf_scalar *restrict values,
                               mf_scalar *restrict moved) {
    for (int i = 0; i < count; i++) {
        double value = values[i].f, size = fabs(value), chance = draw(&shake, value),
               kept = size + relative * tiny * chance, normal = value * (1 + relative * chance),
               small = copysign(chance < 0 ? 0 : kept, value),
               if_normal = exact[i].f != value ? normal : value,
               if_small = size != 0 ? small : value;
        moved[i].f = size >= tiny ? if_normal : size < tiny ? if_small : value;
    }
}

/* Stores wide results. One that the type holds exactly has not been rounded. */
static void store_shaken(const mf_shake *shake, mf_tensor *result, int64_t first, int count,
                         const mf_scalar *values, double relative, bool always) {
    static const mf_scalar zeros[MF_BLOCK];
    mf_scalar rounded[MF_BLOCK], moved[MF_BLOCK];
    if (!always) {
        mf_store(result, first, count, values);
        mf_load(result, first, count, rounded);
    }
    move(*shake, mf_format_of(result->element)->tiny, relative, count, always ? zeros : rounded,
         values, moved);
    mf_store(result, first, count, moved);
}

/* A kernel's results, or without one a copy of `a`. */
typedef struct {
    const mf_shake *shake;
    const mf_site *site;
    const mf_tensor *a, *b;
    mf_tensor *result;
    double relative;
    bool always;
} mapping;

static void load_operand(const mf_tensor *operand, int64_t first, int count, mf_scalar *values) {
    if (operand->count > 1)
        mf_load(operand, first, count, values);
    for (int i = 0; operand->count == 1 && i < count; i++)
        values[i] = i ? values[0] : mf_get(operand, 0);
}

MF_VECTORISED static bool has_subnormal(double tiny, int count, const mf_scalar *values) {
    int64_t found = 0;
    for (int i = 0; i < count; i++)
        found += (fabs(values[i].f) < tiny) & (values[i].f != 0);
    return found > 0;
}

/* An operand that is subnormal may be flushed as it is read. */
static void load_shaken(const mf_shake *shake, const mf_tensor *operand, int64_t first, int count,
                        mf_scalar *values) {
    mf_scalar given[MF_BLOCK];
    double tiny = mf_format_of(operand->element)->tiny;
    load_operand(operand, first, count, values);
    if (!has_subnormal(tiny, count, values))
        return;
    memcpy(given, values, (size_t)count * sizeof *values);
    move(*shake, tiny, 0, count, given, given, values);
}

static void map_range(void *context, int64_t first, int64_t end) {
    const mapping *work = context;
    for (; first < end; first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, end - first);
        mf_scalar x[MF_BLOCK], y[MF_BLOCK], out[MF_BLOCK];
        load_shaken(work->shake, work->a, first, count, work->site ? x : out);
        if (work->site) {
            load_shaken(work->shake, work->b, first, count, y);
            mf_loop_of(work->site)(work->site, count, x, y, out);
        }
        store_shaken(work->shake, work->result, first, count, out, work->relative, work->always);
    }
}

static mf_tensor *map(mapping work) {
    mf_parallel_for(work.result->count, MF_PIECE, map_range, &work);
    return work.result;
}

static mf_tensor *shaken_copy(const mf_shake *shake, const mf_tensor *source, mf_element element,
                              double relative, bool always) {
    return map((mapping){shake, NULL, source, NULL, mf_tensor_unset(element, source->shape),
                         relative, always});
}

mf_tensor *mf_shaken_rounding(mf_latitude latitude, const mf_tensor *tensor) {
    return is_plain_float(tensor)
               ? shaken_copy(&latitude->shake, tensor, tensor->element,
                             EXAGGERATION * mf_format_of(tensor->element)->unit, true)
               : mf_retain(tensor);
}

mf_tensor *mf_shaken_elementwise(const mf_numerics *numerics, const mf_kernel *kernel,
                                 const mf_tensor *a, const mf_tensor *b) {
    if (!is_plain_float(a) || !is_plain_float(b) || MF_MAX(a->count, b->count) < LEAST_ELEMENTS ||
        numerics->tolerance)
        return NULL;
    if (kernel->idempotent || kernel == &mf_kernel_negate || kernel == &mf_kernel_abs)
        return mf_elementwise(&plain, kernel, a, b);
    mf_site site = mf_site_of(numerics, kernel, a->element);
    const mf_shake *shake = &numerics->latitude->shake;
    double ulps = kernel->function              ? mf_site_ulps(&site, kernel->function->accuracy)
                  : kernel == &mf_kernel_divide ? 1 + mf_site_ulps(&site, MF_FN_DIVIDE)
                  : kernel == &mf_kernel_add || kernel == &mf_kernel_subtract ||
                          kernel == &mf_kernel_multiply || kernel == &mf_kernel_square
                      ? 1
                      : INFINITY;
    if (isinf(ulps) ||
        (kernel->function &&
         mf_error_floor(numerics->latitude, kernel->function->accuracy, site.format) > 0))
        return NULL;
    /* A function's accuracy is that of its worst argument, so it needs less exaggerating. */
    double relative = EXAGGERATION * site.format->unit * (1 + fmax(ulps, 1)) / 2;
    mf_dims shape = a->shape.count >= b->shape.count ? a->shape : b->shape;
    return map((mapping){shake, &site, a, b, mf_tensor_unset(a->element, shape), relative,
                         kernel->approximate || site.format->bits == 64});
}

mf_tensor *mf_shaken_convert(const mf_numerics *numerics, const mf_tensor *source,
                             mf_element element) {
    if (!is_plain_float(source) || element.kind != MF_KIND_FLOAT || source->count < LEAST_ELEMENTS)
        return NULL;
    return shaken_copy(&numerics->latitude->shake, source, element,
                       EXAGGERATION * mf_format_of(element)->unit, false);
}

/* Rounding errors that do not cancel, as those of equal terms and of terms too small to count. A
 * partial sum rounds each term to the spacing of its own size, so this is the worst net loss at the
 * spacing of `size` and at the finer ones that could still outweigh the random errors. */
MF_VECTORISED static double bias_of(const mf_float_format *format, const double *terms,
                                    int64_t count, double size) {
    double worst = 0, spacing = mf_ulp(format, size);
    for (int64_t left = count; count >= LEAST_BIASED_TERMS && left && spacing > 0; left /= 4) {
        /* Adding this rounds to the spacing. */
        double lost[PARTS] = {0}, rounder = 0x1.8p52 * spacing;
        int64_t i = 0;
        for (; i + PARTS <= count; i += PARTS)
            for (int j = 0; j < PARTS; j++)
                lost[j] += terms[i + j] - (terms[i + j] + rounder - rounder);
        for (; i < count; i++)
            lost[0] += terms[i] - (terms[i] + rounder - rounder);
        for (int j = 1; j < PARTS; j++)
            lost[0] += lost[j];
        worst = fmax(worst, fabs(lost[0]));
        spacing /= 2;
    }
    return worst;
}

/* Exact terms whose sum is exact in every order, such as counts. */
static bool add_up_exactly(const mf_float_format *format, const double *terms, int64_t count,
                           double magnitude) {
    for (int64_t i = 0; i < count; i++)
        if (!mf_in_exact_regime(format, mf_quantum_of((mf_scalar){.f = terms[i]}), magnitude))
            return false;
    return true;
}

bool mf_shaken_sum(const mf_site *site, const mf_tensor *input, mf_group group, mf_cell *total) {
    if (site->kernel != &mf_kernel_add || input->element.kind != MF_KIND_FLOAT ||
        total->bound[0].state != MF_EXACT || group.count < LEAST_BIASED_TERMS)
        return false;
    for (int64_t i = 0; mf_has_bounds(input) && i < group.count; i++)
        if (group.offsets[i] != MF_PADDING &&
            mf_state_at(input, group.base + group.offsets[i]) != MF_EXACT)
            return false;
    double *terms = mf_alloc((size_t)group.count + 1, sizeof *terms), sum = 0, squares = 0,
           positive = 0, negative = 0;
    int64_t count = 0;
    for (int64_t i = 0; i <= group.count; i++) {
        double term = i == group.count ? total->value[0].f
                      : group.offsets[i] == MF_PADDING
                          ? 0
                          : mf_get(input, group.base + group.offsets[i]).f;
        terms[count] = term;
        count += term != 0;
        sum += term;
        squares += term * term;
        positive += term > 0 ? term : 0;
        negative -= term < 0 ? term : 0;
    }
    const mf_float_format *format = site->format;
    bool usual = isfinite(squares) && fmax(positive, negative) <= format->largest &&
                 (squares > 0 || !count) && positive + negative >= format->tiny * (double)count;
    if (usual && !add_up_exactly(format, terms, count, positive + negative)) {
        /* The partial sums are as large as in a random order, or in this one. */
        double partial = 0, partials = 0;
        for (int64_t i = 0; i < count; i++) {
            partial += terms[i];
            partials += partial * partial;
        }
        double random = fmax(partials, (double)count * (sum * sum / 3 + squares / 6)),
               reach = EXAGGERATION * format->unit * sqrt(random) +
                       bias_of(format, terms, count, sqrt(3 * random / (double)count));
        sum += reach * draw(&site->numerics.latitude->shake, sum);
    }
    if (usual)
        *total = mf_given_cell(site->element, (mf_scalar){.f = mf_round_float(format, sum)});
    free(terms);
    return usual;
}

/* The largest bias of a few of the sums, against the size of their partial sums. */
static double sampled_bias(const mf_contraction *contraction, const mf_tensor *left,
                           const mf_tensor *right) {
    int64_t depth = contraction->depth, *offsets = mf_alloc(2 * (size_t)depth, sizeof *offsets);
    double *terms = mf_alloc((size_t)depth, sizeof *terms), worst = 0;
    for (int64_t sample = 0; sample < SAMPLED_SUMS; sample++) {
        for (int side = 0; side < 2; side++)
            contraction->locate(
                contraction->plan, side, sample * contraction->batches / SAMPLED_SUMS,
                sample * contraction->lines[side] / SAMPLED_SUMS, offsets + side * depth);
        double sum = 0, squares = 0;
        for (int64_t k = 0; k < depth; k++) {
            bool padded = offsets[k] == MF_PADDING || offsets[depth + k] == MF_PADDING;
            terms[k] =
                padded ? 0 : mf_get(left, offsets[k]).f * mf_get(right, offsets[depth + k]).f;
            sum += terms[k];
            squares += terms[k] * terms[k];
        }
        double size = sqrt(sum * sum + squares / 2);
        if (size > 0 && isfinite(size))
            worst = fmax(worst, bias_of(mf_format_of(left->element), terms, depth, size) / size);
    }
    free(terms);
    free(offsets);
    return worst;
}

/* A sum of n products with total t errs by about u * sqrt(n * (t^2 / 3 + sum((ab)^2) / 6)). Shaking
 * one factor gives the second part without a second product. */
static mf_tensor *shake_products(const mf_shake *shake, const mf_contraction *contraction,
                                 mf_tensor *factors[2], double bias) {
    mf_element element = factors[0]->element;
    double depth = (double)contraction->depth, unit = EXAGGERATION * mf_format_of(element)->unit;
    bias += sampled_bias(contraction, factors[0], factors[1]);
    int smaller = factors[1]->count < factors[0]->count;
    mf_tensor *unshaken = factors[smaller];
    factors[smaller] = shaken_copy(shake, unshaken, element, unit * sqrt(1 + depth / 6), true);
    mf_release(unshaken);
    mf_tensor *sums = mf_contract(&plain, contraction, factors[0], factors[1]),
              *result = shaken_copy(shake, sums, element, unit * sqrt(1 + depth / 3) + bias, true);
    mf_release(sums);
    return result;
}

/* A factor has bounds if a matrix unit may narrow it, and then its usual error is as large as its
 * worst. A unit that truncates loses in one direction, which is added to `bias`. NULL if it is
 * open.
 */
static mf_tensor *shaken_factor(const mf_shake *shake, const mf_tensor *factor, double *bias) {
    if (!mf_has_bounds(factor))
        return mf_retain(factor);
    mf_tensor *shaken = mf_tensor_new(factor->element, factor->shape);
    double lost = 0, size = 0;
    for (int64_t lane = 0; lane < factor->count && isfinite(lost); lane++) {
        double value = mf_get(factor, lane).f, radius = mf_radius_at(factor, lane);
        mf_set(shaken, lane, (mf_scalar){.f = value + EXAGGERATION * radius * draw(shake, value)});
        lost += radius;
        size += fabs(value);
    }
    *bias += lost > 0 ? lost / size : 0;
    if (isfinite(*bias))
        return shaken;
    mf_release(shaken);
    return NULL;
}

mf_tensor *mf_shaken_contract(const mf_numerics *numerics, const mf_contraction *contraction,
                              const mf_tensor *left, const mf_tensor *right) {
    mf_element element = left->element;
    if (element.kind != MF_KIND_FLOAT || contraction->depth < LEAST_BIASED_TERMS ||
        (contraction->start && mf_has_bounds(contraction->start)) || !contraction->batches ||
        !contraction->lines[0] || !contraction->lines[1])
        return NULL;
    mf_latitude latitude = numerics->latitude;
    double bias = 0;
    mf_tensor *factors[2], *result = NULL;
    for (int side = 0; side < 2; side++)
        factors[side] = shaken_factor(&latitude->shake, side ? right : left, &bias);
    if (factors[0] && factors[1]) {
        bool widens = element.bits < 32 && mf_may(latitude, MF_WIDE_DOTS);
        for (int side = 0; widens && side < 2; side++) {
            mf_tensor *narrow = factors[side];
            factors[side] = mf_convert(&plain, narrow, MF_F32);
            mf_release(narrow);
        }
        mf_contraction wide = *contraction;
        mf_tensor *start = wide.start ? mf_convert(&plain, wide.start, factors[0]->element) : NULL;
        wide.start = start;
        mf_tensor *sums = shake_products(&latitude->shake, &wide, factors, bias);
        mf_release(start);
        result = mf_convert(numerics, sums, element);
        mf_release(sums);
    }
    mf_release(factors[0]);
    mf_release(factors[1]);
    return result;
}
