#include "compute/convert.h"

#include "compute/shake.h"
#include "number/interval.h"
#include "tensor/layout.h"

/* Rounds to odd, so that a second rounding to a narrower format is still correct. */
static double integer_as_double(mf_element from, mf_scalar value, const mf_float_format *format) {
    bool negative = !mf_is_unsigned(from) && value.i < 0;
    uint64_t size = negative ? 0 - value.u : value.u;
    if (size >> 53 && format->bits < 64)
        size = (size & ~UINT64_C(0x7ff)) | (size & 0x7ff ? 0x800 : 0);
    return negative ? -(double)size : (double)size;
}

static bool fits_integer(mf_element to, double value) {
    double above = mf_power_of_two(to.bits - !mf_is_unsigned(to));
    return trunc(value) < above && trunc(value) >= (mf_is_unsigned(to) ? 0 : -above);
}

/* Out of range it saturates, and NaN gives zero. */
static mf_scalar float_as_integer(mf_element to, double value) {
    if (!fits_integer(to, value))
        return isnan(value) ? (mf_scalar){0} : value < 0 ? mf_lowest(to) : mf_highest(to);
    return value >= 0x1p63 ? (mf_scalar){.u = (uint64_t)value} : (mf_scalar){.i = (int64_t)value};
}

static mf_scalar convert_scalar(mf_element from, mf_element to, mf_scalar value) {
    if (mf_is_bool(to))
        return (mf_scalar){.u = mf_is_integer(from) ? value.u != 0 : value.f != 0};
    if (mf_is_integer(to))
        return mf_is_integer(from) ? mf_wrap(to, value.u) : float_as_integer(to, value.f);
    return mf_scalar_of(to, mf_is_integer(from) ? integer_as_double(from, value, mf_format_of(to))
                                                : value.f);
}

static mf_bound bound_as_bool(const mf_numerics *numerics, mf_element from, const mf_bound *a) {
    mf_scalar zero = {0};
    if (a->state == MF_EXACT || mf_scalar_less(from, zero, a->low) ||
        mf_scalar_less(from, a->high, zero))
        return mf_given(MF_I1, convert_scalar(from, MF_I1, a->low));
    return mf_open(numerics, "its operand is within rounding of zero");
}

static mf_bound bound_as_integer(const mf_numerics *numerics, mf_element from, mf_element to,
                                 const mf_bound *a) {
    mf_scalar low = convert_scalar(from, to, a->low), high = convert_scalar(from, to, a->high);
    if (mf_is_inexact(from) && !(fits_integer(to, a->low.f) && fits_integer(to, a->high.f)))
        return mf_undefined(numerics, "the float is out of the integer type's range");
    if (mf_is_integer(from) &&
        (high.u - low.u != a->high.u - a->low.u || mf_scalar_less(to, high, low)))
        return mf_open(numerics, "an integer that is not exact may wrap");
    return mf_between(numerics, to, low, high);
}

static mf_bound integer_bound_as_float(const mf_site *site, mf_element from, const mf_bound *a) {
    double low = integer_as_double(from, a->low, &mf_float_formats[MF_FORMAT_F32]);
    mf_bound real =
        mf_real_interval(mf_scalar_number(from, a->low), mf_scalar_number(from, a->high));
    bool precise = a->state == MF_EXACT && (fabs(low) < 0x1p53 || (a->low.u & 0x7ff) == 0);
    if (precise && mf_round_float(site->format, low) == low)
        return mf_given(site->element, real.low);
    return mf_charge(site, real, site->format->unit * mf_reach(&real));
}

static bool holds_all_of(const mf_float_format *format, const mf_float_format *other) {
    return format->precision >= other->precision && format->tiny <= other->tiny &&
           format->largest >= other->largest;
}

/* A sum's bounds stop at the largest float that absorbs its small term. Kept in excess precision,
 * that term shows in a wider type. */
static mf_bound widened(const mf_site *site, const mf_float_format *source, mf_bound a) {
    if (!site->relaxed || a.state != MF_BOUNDED || site->format->largest == source->largest)
        return a;
    double absorbed = mf_ulp(source, source->largest) / 4;
    a.low.f -= a.low.f == -source->largest ? absorbed : 0;
    a.high.f += a.high.f == source->largest ? absorbed : 0;
    return a;
}

/* A narrowing may be skipped as excess precision, so the interval keeps the unrounded value. */
static mf_bound float_bound_as_float(const mf_site *site, mf_element from, const mf_bound *a) {
    const mf_float_format *source = mf_format_of(from), *format = site->format;
    double rounded = mf_round_float(format, a->low.f);
    if (a->state == MF_EXACT && (rounded == a->low.f || (isnan(rounded) && mf_is_nan(a))))
        return *a;
    if (!mf_is_finite(a))
        return mf_open(&site->numerics, "its operand may not be finite");
    if (format->specials == MF_SPECIALS_POWERS_OF_TWO && !(a->low.f > 0))
        return mf_open(&site->numerics, "the type has positive values only");
    if (holds_all_of(format, source))
        return widened(site, source, *a);
    return mf_charge(site, *a, format->unit * mf_reach(a));
}

static mf_bound convert_bound(const mf_site *reading, const mf_site *writing, const mf_bound *bound,
                              mf_scalar nominal) {
    mf_element from = reading->element, to = writing->element;
    const mf_numerics *numerics = &writing->numerics;
    if (bound->state == MF_OPEN && numerics->poisons && mf_is_inexact(from) && mf_is_integer(to))
        return mf_undefined(numerics, "the float may be out of the integer type's range");
    if (mf_is_open(bound) && (bound->state == MF_POISON || !mf_is_bool(from)))
        return *bound;
    mf_bound a = mf_is_open(bound) ? mf_between(numerics, from, mf_lowest(from), mf_highest(from))
                 : mf_is_inexact(from) ? mf_as_operand(reading, bound)
                                       : *bound;
    if (mf_is_bool(to))
        return bound_as_bool(numerics, from, &a);
    if (mf_is_integer(to))
        return bound_as_integer(numerics, from, to, &a);
    if (a.state == MF_EXACT && !writing->relaxed)
        return mf_given(to, nominal);
    return mf_is_integer(from) ? integer_bound_as_float(writing, from, &a)
                               : float_bound_as_float(writing, from, &a);
}

typedef struct {
    mf_site reading, writing;
    const mf_tensor *source;
    mf_tensor *result;
    bool with_bounds;
    bool widens_given; /* a normal number then keeps its value, and is as good as given */
} conversion;

MF_VECTORISED static bool are_normal(double tiny, int count, const mf_scalar *values) {
    int unusual = 0;
    for (int i = 0; i < count; i++)
        unusual |= !(fabs(values[i].f) >= tiny) | (fabs(values[i].f) == INFINITY);
    return !unusual;
}

static void convert_bounds(const conversion *work, int64_t first, int count, mf_scalar *values) {
    const mf_site *writing = &work->writing;
    double tiny = work->reading.format->tiny;
    if (work->widens_given && are_normal(tiny, count, values))
        return;
    bool given_integers = !mf_has_bounds(work->source) && mf_is_integer(work->reading.element);
    mf_load(work->result, first, count, values);
    for (int i = 0; i < count; i++) {
        if (given_integers && writing->element.bits >= 16 &&
            fabs(values[i].f) * writing->format->unit < 1)
            continue; /* every such whole number is a value of the format */
        if (work->widens_given && isfinite(values[i].f) && fabs(values[i].f) >= tiny)
            continue;
        mf_bound bound = mf_bound_at(work->source, first + i);
        bound = convert_bound(&work->reading, writing, &bound, values[i]);
        if (mf_is_recorded(&writing->numerics, &bound))
            mf_set_bound(work->result, first + i, &bound);
    }
}

static void convert_blocks(void *opaque, int64_t first, int64_t end) {
    const conversion *work = opaque;
    mf_element from = work->reading.element, to = work->writing.element;
    bool floats = mf_is_inexact(from) && mf_is_inexact(to); /* which the store rounds */
    if (floats && to.bits == 64 && !work->with_bounds) {
        mf_load(work->source, first, (int)(end - first), (mf_scalar *)work->result->data + first);
        return;
    }
    if (floats && from.bits < 32 && to.bits == 32 && !work->with_bounds &&
        mf_lanes(work->source) > MF_PIECE) {
        mf_load_singles(work->source, (mf_lane_run){first, NULL, (int)(end - first)},
                        (float *)work->result->data + first);
        return;
    }
    for (; first < end; first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, end - first);
        mf_scalar values[MF_BLOCK];
        mf_load(work->source, first, count, values);
        for (int i = 0; !floats && i < count; i++)
            values[i] = convert_scalar(from, to, values[i]);
        mf_store(work->result, first, count, values);
        if (work->with_bounds)
            convert_bounds(work, first, count, values);
    }
}

/* Converts lane by lane: between real types, or between complex ones. */
static mf_tensor *convert_lanes(const mf_numerics *numerics, const mf_tensor *source,
                                mf_element element) {
    mf_element from = mf_part_element(source->element), to = mf_part_element(element);
    conversion work = {mf_site_of(numerics, NULL, from), mf_site_of(numerics, NULL, to), source,
                       mf_tensor_unset(element, source->shape)};
    bool floats = mf_is_inexact(from) && mf_is_inexact(to), large = mf_lanes(source) > MF_PIECE;
    bool partial = mf_is_inexact(from) && mf_is_integer(to) &&
                   (numerics->latitude != MF_NOMINAL || numerics->poisons);
    bool opens = floats && mf_is_open_as_one(source);
    work.with_bounds =
        !opens && (mf_has_bounds(source) || partial || (work.writing.relaxed && mf_is_inexact(to)));
    work.widens_given = large && floats && !mf_has_bounds(source) &&
                        holds_all_of(work.writing.format, work.reading.format);
    if (large && work.with_bounds)
        mf_begin_bounds(work.result);
    mf_parallel_for(mf_lanes(source), MF_PIECE, convert_blocks, &work);
    if (large && work.with_bounds)
        mf_settle_bounds(work.result);
    if (opens) {
        mf_bound open = mf_bound_at(source, 0);
        mf_open_as_one(work.result, &open);
    }
    return work.result;
}

mf_tensor *mf_convert(const mf_numerics *numerics, const mf_tensor *source, mf_element element) {
    if (mf_same_element(source->element, element))
        return mf_retain(source);
    mf_tensor *shaken =
        mf_is_shaken(numerics->latitude) ? mf_shaken_convert(numerics, source, element) : NULL;
    if (shaken)
        return shaken;
    if (mf_is_complex(source->element) == mf_is_complex(element))
        return convert_lanes(numerics, source, element);
    mf_tensor *real = mf_complex_part(source, 0),
              *result = mf_convert(numerics, real, mf_part_element(element));
    mf_release(real);
    if (!mf_is_complex(element))
        return result;
    mf_tensor *zeros = mf_complex_part(result, 1), *joined = mf_join_parts(result, zeros);
    mf_release(zeros);
    mf_release(result);
    return joined;
}

/* Exact if a lane's bits are certain, and otherwise the bound of whatever is made from them. */
static mf_bound bits_bound(const mf_numerics *numerics, const mf_tensor *source, int64_t lane) {
    mf_bound bound = mf_bound_at(source, lane);
    if (mf_is_open(&bound))
        return bound;
    bool uncertain = bound.state != MF_EXACT;
    if (mf_is_inexact(source->element) && numerics->latitude != MF_NOMINAL) {
        double size = fabs(bound.low.f);
        bool small = size < mf_format_of(source->element)->tiny && (size > 0 || !bound.given);
        uncertain |= isnan(size) || (small && mf_is_relaxed(numerics->latitude));
    }
    return uncertain ? mf_open(numerics, "its operand's bits are not certain") : bound;
}

mf_tensor *mf_bitcast(const mf_numerics *numerics, const mf_tensor *source, mf_element element,
                      mf_dims shape) {
    mf_tensor *result = mf_tensor_new(element, shape);
    int64_t from = source->element.bits, to = element.bits;
    bool certain = !mf_has_bounds(source) &&
                   (mf_is_integer(source->element) || numerics->latitude == MF_NOMINAL);
    for (int64_t lane = 0; lane < mf_lanes(result); lane++) {
        uint64_t bits = 0;
        mf_bound least = {0};
        for (int64_t at = 0; at < to; at += from) {
            int64_t position = lane * to + at;
            bits |= mf_get_bits(source, position / from) >> position % from << at;
            mf_bound bound = certain ? least : bits_bound(numerics, source, position / from);
            least = *mf_less_known(&least, &bound);
        }
        mf_set_bits(result, lane, bits);
        if (mf_is_open(&least))
            mf_set_bound(result, lane, &least);
    }
    return result;
}

mf_tensor *mf_iota(const mf_numerics *numerics, mf_element element, mf_dims shape, int dimension) {
    if (mf_dims_product(shape) == 0)
        return mf_tensor_new(element, shape);
    mf_tensor *indices = mf_tensor_new(MF_I64, MF_DIMS(shape.at[dimension]));
    for (int64_t i = 0; i < indices->count; i++)
        mf_set_bits(indices, i, (uint64_t)i);
    mf_tensor *line = mf_convert(numerics, indices, element),
              *result = mf_broadcast(line, MF_DIMS(dimension), shape);
    mf_release(line);
    mf_release(indices);
    return result;
}
