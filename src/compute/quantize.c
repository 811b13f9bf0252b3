#include "compute/quantize.h"

#include "base/map.h"
#include "number/interval.h"
#include "tensor/sharpness.h"

/* A term's lanes as doubles. One that is open or NaN has infinite ends. */
typedef struct {
    mf_term value, low, high; /* all one tensor if it has no bounds */
} ends;

static double *doubles(mf_term x) {
    return x->data;
}

static mf_tensor *new_doubles(mf_step *s, mf_dims shape) {
    return mf_keep(s, mf_tensor_unset(MF_F64, shape));
}

/* The ends are widened by `relative` of the terms that cancelled in each lane. */
static ends ends_of(mf_step *s, mf_term x, double relative) {
    mf_tensor *value = new_doubles(s, x->shape);
    bool bounded = mf_has_bounds(x), floats = mf_is_inexact(x->element);
    ends out = {value, bounded ? new_doubles(s, x->shape) : value,
                bounded ? new_doubles(s, x->shape) : value};
    for (int64_t first = 0; first < x->count; first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, x->count - first);
        mf_scalar values[MF_BLOCK];
        mf_load(x, first, count, values);
        for (int i = 0; i < count; i++)
            doubles(value)[first + i] = floats ? values[i].f : (double)values[i].i;
    }
    for (int64_t i = 0; bounded && i < x->count; i++) {
        double low = doubles(value)[i], high = low;
        if (floats || mf_state_at(x, i) != MF_EXACT) {
            mf_bound bound = mf_bound_at(x, i);
            bool open = mf_is_open(&bound);
            double more = relative * bound.excess;
            low = open ? -INFINITY : floats ? bound.low.f - more : (double)bound.low.i;
            high = open ? INFINITY : floats ? bound.high.f + more : (double)bound.high.i;
        }
        doubles(out.low)[i] = low;
        doubles(out.high)[i] = high;
    }
    return out;
}

/* Parameters, and which of them each element of a tensor has in turn. */
typedef struct {
    const double *value, *low, *high;
    int64_t count, run, at, left; /* each of `count` serves for `run` elements, round and round */
} parameters;

static parameters parameters_of(mf_step *s, mf_term given, mf_dims shape) {
    given = given ? given : zeros(s, MF_I32, MF_SCALAR_SHAPE);
    int skipped = shape.count - given->shape.count, last = given->shape.count;
    int64_t run = 1, span = 1;
    for (; last > 0 && given->shape.at[last - 1] == 1; last--)
        run *= shape.at[skipped + last - 1];
    for (; last > 0 && span < given->count; last--)
        span *= shape.at[skipped + last - 1];
    if (span != given->count ||
        !mf_dims_equal(mf_dims_part(given->shape, 0, last), mf_dims_filled(last, 1))) {
        given = mf_spread(s, given, shape);
        run = 1;
    }
    ends all = ends_of(s, given, 0);
    return (parameters){
        doubles(all.value), doubles(all.low), doubles(all.high), given->count, run, 0, run};
}

static inline void advance(parameters *each) {
    if (--each->left)
        return;
    each->left = each->run;
    each->at = each->at + 1 < each->count ? each->at + 1 : 0;
}

mf_quantization mf_quantization_in(mf_element storage, mf_term scale, mf_term zero_point,
                                   mf_ties ties) {
    assert(mf_is_integer(storage) && storage.bits <= 32);
    return (mf_quantization){storage, mf_lowest(storage).i, mf_highest(storage).i,
                             scale,   zero_point,           ties};
}

mf_term mf_by_blocks(mf_step *s, mf_term given, mf_dims blocks, mf_dims shape) {
    mf_tensor *places = mf_keep(s, mf_tensor_unset(MF_I64, shape));
    mf_dims strides = mf_strides(given->shape);
    int64_t *place = places_of(places);
    MF_EACH_INDEX (index, shape) {
        *place = 0;
        MF_EACH (d, shape)
            *place += MF_MIN(index.at[d] / blocks.at[d], given->shape.at[d] - 1) * strides.at[d];
        place++;
    }
    return mf_taken(s, given, places);
}

/* How far a kernel may be from x / divisor when it rounds. */
typedef struct {
    double relative, steps;
    bool twice;   /* it rounds the product with a fraction from 0.5 to 1, and then a shift */
    bool divides; /* so a power of two makes no error */
    bool single;  /* and the nominal quotient is an f32 */
} inaccuracy;

/* Any step is less than this, and adding it to one rounds that to even. */
#define BEYOND 0x1p40
#define ROUNDER 0x1.8p52

/* `lean` is -1 or 1 for the least or the greatest that a tie may give. */
static inline double stored_value(const mf_quantization *to, mf_ties ties, double steps,
                                  double zero_point, double lean) {
    steps = steps > BEYOND ? BEYOND : steps > -BEYOND ? steps : -BEYOND;
    double whole = steps + ROUNDER - ROUNDER;
    if (fabs(whole - steps) == 0.5 && ties != MF_TIES_EVEN)
        whole = ties == MF_TIES_EVEN_SUM ? steps + zero_point + ROUNDER - ROUNDER - zero_point
                : ties == MF_TIES_AWAY   ? steps + copysign(0.5, steps)
                                         : steps + lean / 2;
    return MF_CLAMP(whole + zero_point, (double)to->least, (double)to->greatest);
}

static inline bool is_power_of_two(double x) {
    return ((mf_scalar){.f = x}).u << 12 == 0;
}

/* The interval of x / divisor as the kernel has it. False if nothing is known. */
static inline bool quotients(const double x[2], const parameters *divisor, double zero_point,
                             const inaccuracy *error, double out[2]) {
    double least = divisor->low[divisor->at], most = divisor->high[divisor->at];
    if (!(least > 0 || most < 0))
        return false;
    double first = x[least < 0], last = x[least > 0], a = first / (first < 0 ? least : most),
           b = last / (last < 0 ? most : least);
    if (!(a <= b))
        return false;
    a = MF_CLAMP(a, -BEYOND, BEYOND);
    b = MF_CLAMP(b, -BEYOND, BEYOND);
    bool exact = error->divides && a == b && is_power_of_two(least) &&
                 fabs(a) * error->relative < 0.125 && 2 * a + ROUNDER - ROUNDER == 2 * a;
    double relative = exact ? 0 : error->relative,
           steps = error->steps + relative * fabs(zero_point) +
                   (error->twice && least > 2 ? MF_MIN(1 / least, 0.25) : 0);
    out[0] = a - relative * fabs(a) - steps;
    out[1] = b + relative * fabs(b) + steps;
    return true;
}

/* A shaken run takes any permitted value, and the same for equal quotients, whose errors do not
 * cancel. A loud one also moves some by a step, as a flip in an earlier layer may. */
static double shaken_value(const mf_shake *shake, const mf_quantization *to, int64_t lane,
                           double quotient, double low, double high) {
    bool loud = shake->loudness > 1;
    if (low == high && !loud)
        return low;
    uint64_t chance =
        mf_hash_number(loud ? (uint64_t)lane : ((mf_scalar){.f = quotient}).u, shake->seed);
    low = fmax(low - loud, (double)to->least);
    high = fmin(high + loud, (double)to->greatest);
    return low + (double)(chance % (uint64_t)(high - low + 1));
}

/* Bounds that have grown to rule nothing out cost as much as any, so a large tensor drops them. */
static mf_term unless_hopeless(mf_step *s, mf_tensor *result, double width,
                               const mf_quantization *to) {
    if (isfinite(width) && (result->count <= MF_PIECE ||
                            width < (double)result->count * (double)(to->greatest - to->least) / 2))
        return result;
    mf_tensor *values = mf_keep(s, mf_tensor_unset(result->element, result->shape));
    mf_bound open = mf_open(s->numerics, mf_unknown_steps);
    memcpy(values->data, result->data, mf_data_size(result));
    mf_open_as_one(values, &open);
    return values;
}

static mf_term decide(mf_step *s, ends real, mf_term divisors, const mf_quantization *to,
                      inaccuracy error) {
    mf_latitude latitude = real.low ? s->numerics->latitude : MF_NOMINAL;
    mf_tensor *result = mf_keep(s, mf_tensor_unset(to->storage, real.value->shape));
    if (!result->count)
        return result;
    error.steps = to->slack + mf_figure(latitude, MF_QUANTIZED_STEPS);
    mf_ties ties = mf_may(latitude, MF_ANY_TIE) ? MF_TIES_EITHER : to->ties;
    parameters divisor = parameters_of(s, divisors, result->shape),
               zero = parameters_of(s, to->zero_point, result->shape);
    bool shaken = mf_is_shaken(latitude);
    double width = 0;
    mf_scalar stored[MF_BLOCK];
    for (int64_t i = 0; i < result->count; i++, advance(&divisor), advance(&zero)) {
        double nominal = doubles(real.value)[i] / divisor.value[divisor.at], steps[2],
               value =
                   stored_value(to, to->ties == MF_TIES_EITHER ? MF_TIES_AWAY : to->ties,
                                error.single ? (float)nominal : nominal, zero.value[zero.at], 0),
               low = (double)to->least, high = (double)to->greatest;
        bool known = latitude && quotients((double[]){doubles(real.low)[i], doubles(real.high)[i]},
                                           &divisor, zero.value[zero.at], &error, steps);
        if (known) {
            low = stored_value(to, ties, steps[0], zero.low[zero.at], -1);
            high = stored_value(to, ties, steps[1], zero.high[zero.at], 1);
        }
        if (shaken && known) {
            value = shaken_value(&latitude->shake, to, i, nominal, low, high);
        } else if (latitude && (low != value || high != value)) {
            mf_bound bound = {.low.i = (int64_t)MF_MIN(low, value),
                              .high.i = (int64_t)MF_MAX(high, value),
                              .state = MF_BOUNDED};
            mf_mark_as_steps(&bound);
            mf_set_bound(result, i, &bound);
            width += high - low;
        }
        stored[i % MF_BLOCK].i = (int64_t)value;
        if ((i + 1) % MF_BLOCK == 0 || i + 1 == result->count)
            mf_store(result, i - i % MF_BLOCK, (int)(i % MF_BLOCK) + 1, stored);
    }
    return unless_hopeless(s, result, real.low ? width : INFINITY, to);
}

/* With no ends, if every lane is open. */
static ends ends_to_decide(mf_step *s, mf_term x, double relative) {
    return mf_is_open_as_one(x) ? (ends){ends_of(s, mf_keep(s, mf_nominal(x)), 0).value}
                                : ends_of(s, x, relative);
}

mf_term mf_quantize(mf_step *s, mf_term x, const mf_quantization *to) {
    double unit = fmax(mf_format_of(x->element)->unit, mf_format_of(to->scale->element)->unit),
           relative = mf_figure(s->numerics->latitude, MF_QUANTIZE_ROUNDINGS) * unit;
    return decide(s, ends_to_decide(s, x, relative), to->scale, to,
                  (inaccuracy){relative, .divides = true, .single = x->element.bits == 32});
}

static mf_term rescale(mf_step *s, ends sums, mf_term unit, const mf_quantization *to) {
    mf_latitude latitude = s->numerics->latitude;
    double roundings = mf_figure(latitude, MF_RESCALE_ROUNDINGS) +
                       (to->storage.bits == 16 ? mf_figure(latitude, MF_RESCALE_ROUNDINGS_16) : 0);
    mf_term divisors = over(s, mf_converted(s, to->scale, MF_F64), mf_converted(s, unit, MF_F64));
    return decide(s, sums, divisors, to,
                  (inaccuracy){roundings * 0x1p-24, .twice = mf_may(latitude, MF_RESCALES_TWICE)});
}

mf_term mf_requantize(mf_step *s, mf_term sums, mf_term unit, const mf_quantization *to) {
    return rescale(s, ends_to_decide(s, sums, 0), unit, to);
}

/* A shaken run has settled each step that rounding decides. A number that may still lie anywhere
 * came of a NaN, and a draw from its range would pass for noise. */
static mf_term open_where_unknown(mf_step *s, mf_term steps, mf_term stored) {
    mf_tensor *result = NULL;
    mf_bound open = mf_open(s->numerics, mf_unknown_steps);
    double quarter = ldexp(1, stored->element.bits - 2);
    for (int64_t i = 0; i < stored->count; i++) {
        if (!(mf_radius_at(stored, i) >= quarter))
            continue;
        result = result ? result : mf_keep(s, mf_tensor_copy(steps));
        mf_set_bound(result, i, &open);
    }
    return result ? result : steps;
}

mf_term mf_dequantize(mf_step *s, mf_term stored, const mf_quantization *from, mf_element real) {
    mf_element wide = real.bits < 32 ? MF_F32 : real;
    mf_term steps = mf_converted(s, stored, wide);
    if (mf_is_shaken(s->numerics->latitude) && mf_has_bounds(stored) && !mf_is_open_as_one(stored))
        steps = open_where_unknown(s, steps, stored);
    if (from->zero_point)
        steps = minus(s, steps, mf_converted(s, from->zero_point, wide));
    return mf_converted(s, times(s, steps, mf_converted(s, from->scale, wide)), real);
}

static void bound_accumulator(mf_step *s, mf_tensor *sums, int64_t lane, double low, double high) {
    if (low == high)
        return;
    mf_bound bound = isfinite(low) && isfinite(high)
                         ? mf_real_interval(low, high)
                         : mf_open(s->numerics, "an integer in its sum is open");
    mf_set_bound(sums, lane, &bound);
}

static ends centred_ends(mf_step *s, mf_term stored, mf_term zero_point) {
    bool blurred = zero_point && mf_has_bounds(zero_point);
    ends x = ends_of(s, stored, 0), out = x;
    if (blurred && x.low == x.value)
        out = (ends){x.value, new_doubles(s, stored->shape), new_doubles(s, stored->shape)};
    if (!zero_point || !stored->count)
        return out;
    parameters zero = parameters_of(s, zero_point, stored->shape);
    for (int64_t i = 0; i < stored->count; i++, advance(&zero)) {
        if (out.low != out.value) {
            doubles(out.low)[i] = doubles(x.low)[i] - zero.high[zero.at];
            doubles(out.high)[i] = doubles(x.high)[i] - zero.low[zero.at];
        }
        doubles(out.value)[i] -= zero.value[zero.at];
    }
    return out;
}

mf_term mf_centred(mf_step *s, mf_term stored, mf_term zero_point) {
    ends x = centred_ends(s, stored, zero_point);
    for (int64_t i = 0; x.low != x.value && i < stored->count; i++)
        bound_accumulator(s, (mf_tensor *)x.value, i, doubles(x.low)[i], doubles(x.high)[i]);
    return x.value;
}

/* A factor as its values, and as intervals. All are multiples of a half, so sums are exact. */
typedef struct {
    mf_term value, centre, radius; /* no radius if it has no bounds */
} ball;

/* It is made in the place of the ends. */
static ball ball_of(ends x) {
    if (x.low == x.value)
        return (ball){x.value, x.value};
    for (int64_t i = 0; i < x.value->count; i++) {
        double *low = &doubles(x.low)[i], *high = &doubles(x.high)[i];
        bool open = !isfinite(*high - *low);
        *high = open ? 0x1p100 : (*high - *low) / 2;
        *low = open ? 0 : *low + *high;
    }
    return (ball){x.value, x.low, x.high};
}

static mf_status sum_balls(mf_step *s, mf_bilinear *product, const void *context, ball a, ball b,
                           ball *sums) {
    MF_TRY(product(s, context, a.value, b.value, &sums->value));
    if (!a.radius && !b.radius)
        return MF_OK;
    MF_TRY(product(s, context, a.centre, b.centre, &sums->centre));
    mf_term size = apply(s, &mf_kernel_abs, b.centre), other;
    if (a.radius)
        MF_TRY(product(s, context, a.radius, b.radius ? plus(s, size, b.radius) : size,
                       &sums->radius));
    if (b.radius) {
        MF_TRY(product(s, context, apply(s, &mf_kernel_abs, a.centre), b.radius, &other));
        sums->radius = a.radius ? plus(s, sums->radius, other) : other;
    }
    return MF_OK;
}

/* The ends are the caller's to change. */
static mf_status sum_ends(mf_step *s, mf_bilinear *product, const void *context, ends left,
                          ends right, ends *sums) {
    const mf_numerics *numerics = s->numerics, plain = {MF_NOMINAL, numerics->origin};
    ball total = {0};
    s->numerics = &plain;
    mf_status status = sum_balls(s, product, context, ball_of(left), ball_of(right), &total);
    s->numerics = numerics;
    MF_TRY(status);
    mf_term value = mf_keep(s, mf_tensor_copy(total.value));
    *sums = (ends){value, total.radius ? new_doubles(s, value->shape) : value,
                   total.radius ? new_doubles(s, value->shape) : value};
    for (int64_t i = 0; total.radius && i < value->count; i++) {
        double centre = doubles(total.centre)[i], radius = doubles(total.radius)[i];
        doubles(sums->low)[i] = radius < 0x1p90 ? centre - radius : -INFINITY;
        doubles(sums->high)[i] = radius < 0x1p90 ? centre + radius : INFINITY;
    }
    return MF_OK;
}

mf_status mf_exact_sums(mf_step *s, mf_bilinear *product, const void *context, mf_term left,
                        mf_term right, mf_term *sums) {
    ends all;
    MF_TRY(sum_ends(s, product, context, ends_of(s, left, 0), ends_of(s, right, 0), &all));
    for (int64_t i = 0; all.low != all.value && i < all.value->count; i++)
        bound_accumulator(s, (mf_tensor *)all.value, i, doubles(all.low)[i], doubles(all.high)[i]);
    *sums = all.value;
    return MF_OK;
}

/* Adds the bias and saturates, in place. A sum that overflows may be anything. */
static void finish_sums(mf_step *s, const mf_quantized_layer *layer, ends *sums) {
    mf_dims shape = sums->value->shape;
    parameters bias = parameters_of(s, layer->bias, shape),
               unit = parameters_of(s, layer->unit, shape);
    double largest = layer->bias && layer->bias->element.bits == 64 ? 0x1p53 : INT32_MAX,
           *values = doubles(sums->value);
    bool blurred = sums->low != sums->value || bias.low != bias.value;
    for (int64_t i = 0; !blurred && i < sums->value->count; i++, advance(&bias))
        blurred = fabs(values[i] + bias.value[bias.at]) > largest;
    if (blurred && sums->low == sums->value)
        *sums = (ends){sums->value, mf_keep(s, mf_tensor_copy(sums->value)),
                       mf_keep(s, mf_tensor_copy(sums->value))};
    bias.at = 0;
    bias.left = bias.run;
    for (int64_t i = 0; i < sums->value->count; i++, advance(&bias), advance(&unit)) {
        double least = layer->least / unit.value[unit.at], most = layer->most / unit.value[unit.at],
               value = values[i] + bias.value[bias.at];
        values[i] = MF_CLAMP(value, least, most);
        if (!blurred)
            continue;
        double low = doubles(sums->low)[i] + bias.low[bias.at],
               high = doubles(sums->high)[i] + bias.high[bias.at];
        bool fits = low >= -largest && high <= largest;
        doubles(sums->low)[i] = fits ? MF_CLAMP(low, least, most) : least;
        doubles(sums->high)[i] = fits ? MF_CLAMP(high, least, most) : most;
    }
}

mf_status mf_compute_layer(mf_step *s, const mf_quantized_layer *layer, const mf_quantization *to,
                           mf_term *result) {
    ends factors[2], sums;
    bool open = mf_is_open_as_one(layer->stored[0]);
    for (int i = 0; i < 2; i++)
        factors[i] =
            centred_ends(s, open ? mf_keep(s, mf_nominal(layer->stored[i])) : layer->stored[i],
                         layer->zero_points[i]);
    MF_TRY(sum_ends(s, layer->product, layer->context, factors[0], factors[1], &sums));
    if (sums.value->count)
        finish_sums(s, layer, &sums);
    *result = rescale(s, open ? (ends){sums.value} : sums, layer->unit, to);
    return MF_OK;
}

mf_term mf_accumulated(mf_step *s, mf_term sums, mf_element integer) {
    ends all = ends_of(s, sums, 0);
    mf_tensor *result = mf_keep(s, mf_tensor_unset(integer, sums->shape));
    double least = mf_scalar_number(integer, mf_lowest(integer)),
           greatest = fmin(mf_scalar_number(integer, mf_highest(integer)), 0x1p53);
    for (int64_t i = 0; i < result->count; i++) {
        double value = doubles(all.value)[i], low = ceil(doubles(all.low)[i]),
               high = floor(doubles(all.high)[i]);
        mf_set(result, i, mf_scalar_of(integer, value));
        bool fits = low >= least && high <= greatest;
        if (!s->numerics->latitude || (fits && low >= high))
            continue;
        mf_bound bound = fits ? mf_between(s->numerics, integer, (mf_scalar){.i = (int64_t)low},
                                           (mf_scalar){.i = (int64_t)high})
                              : mf_open(s->numerics, "the sum of products may not fit its type");
        mf_set_bound(result, i, &bound);
    }
    return result;
}

void mf_fit_range(mf_step *s, mf_term x, mf_dims axes, bool symmetric, mf_quantization *to) {
    mf_term zero = zeros(s, x->element, MF_SCALAR_SHAPE),
            high = larger(s, mf_reduced(s, &mf_kernel_maximum, x, axes), zero),
            below = apply(s, &mf_kernel_negate,
                          smaller(s, mf_reduced(s, &mf_kernel_minimum, x, axes), zero)),
            range = symmetric ? larger(s, high, below) : plus(s, high, below);
    double steps = (double)(to->greatest - (symmetric ? 0 : to->least));
    to->scale = mf_selected(s, mf_compared(s, MF_GREATER, range, zero),
                            over(s, range, number(s, x, steps)), number(s, x, 1));
    to->zero_point = NULL;
    if (symmetric)
        return;
    mf_quantization from_least = *to;
    from_least.zero_point =
        mf_keep(s, mf_tensor_filled(to->storage, MF_SCALAR_SHAPE, (mf_scalar){.i = to->least}));
    to->zero_point = mf_quantize(s, below, &from_least);
}
