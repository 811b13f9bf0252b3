#include "oracles/judge/band.h"

#include "base/parallel.h"
#include "number/interval.h"
#include "tensor/sharpness.h"

/* The band's half-width, in root mean squares of the shaken runs' deviations. Those are about three
 * times a correct engine's, so this is some eight standard deviations. */
#define WIDTH 2.75
/* It also holds every run, with this to spare: a flipped decision is rare, but it is no fault. */
#define MARGIN 1.25
/* A few runs underrate the noise of some among a million lanes. So the band objects only to a lane
 * that is this many half-widths out, or to more than this share of the lanes. */
#define FAR 4
#define SHARE 0.01
/* Loud runs flip the decisions that a correct engine seldom does. Of their floats only jumps count:
 * deviations so many times what the loudness alone would make of the quiet ones. */
#define LOUDNESS 8
#define JUMP 3

/* Runs that are enough to accept, and that are needed to object. A cheap program gets more. */
typedef struct {
    int least, quiet, loud;
} effort;

static effort effort_for(const mf_band *band) {
    enum { CHEAP_WORK = 1 << 22 };
    return band->runs && band->work < CHEAP_WORK ? (effort){8, 24, 24} : (effort){3, 8, 8};
}

static double number_of(const mf_tensor *tensor, mf_scalar value) {
    return mf_scalar_number(tensor->element, value);
}

/* Two integers are the same or not, unless they are quantised numbers. */
static double distance(const mf_deviations *spread, bool floats, mf_scalar a, mf_scalar b) {
    return floats             ? fabs(a.f - b.f)
           : spread->in_steps ? fabs((double)a.i - (double)b.i)
           : a.u == b.u       ? 0
                              : INFINITY;
}

typedef struct {
    mf_deviations *spread;
    const mf_tensor *expected, *shaken;
    bool loud;
} sample;

static void add_lanes(void *context, int64_t first, int64_t end) {
    const sample run = *(const sample *)context;
    bool floats = mf_is_inexact(run.expected->element), bounded = mf_has_bounds(run.shaken);
    for (; first < end; first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, end - first);
        mf_scalar centres[MF_BLOCK], values[MF_BLOCK];
        double *farthest = run.spread->farthest + first, *squares = run.spread->squares + first;
        mf_load(run.expected, first, count, centres);
        mf_load(run.shaken, first, count, values);
        for (int i = 0; i < count; i++) {
            double off = distance(run.spread, floats, values[i], centres[i]);
            if (isnan(off) || (bounded && mf_state_at(run.shaken, first + i) != MF_EXACT))
                off = INFINITY;
            if (run.loud && floats && (isinf(off) || off <= JUMP * LOUDNESS * farthest[i]))
                continue;
            farthest[i] = off > farthest[i] ? off : farthest[i];
            squares[i] += run.loud ? 0 : off * off;
        }
    }
}

static void start(mf_band *band, const mf_tensors *expected) {
    MF_EACH (i, *expected) {
        const mf_tensor *result = expected->items[i];
        mf_deviations spread = {0};
        if (!mf_is_exact(result)) {
            spread.squares = mf_alloc(2 * (size_t)mf_lanes(result), sizeof *spread.squares);
            spread.in_steps = mf_is_in_steps(result);
            spread.farthest = spread.squares + mf_lanes(result);
        }
        mf_push(&band->spreads, spread);
    }
}

static void add_run(mf_band *band, const mf_band_subject *subject, bool loud) {
    const mf_tensors *expected = subject->expected;
    const mf_liberties shaken = {
        .base = subject->latitude,
        .shake = {mf_hash_number((uint64_t)band->runs + (uint64_t)band->loud_runs, 0),
                  loud ? LOUDNESS : 1}};
    mf_tensors results = {0};
    int64_t work = 0;
    bool fits = subject->program.run(subject->program.context, &shaken, &results, &work) == MF_OK &&
                results.count == expected->count;
    for (int i = 0; fits && i < results.count; i++)
        fits = mf_dims_equal(results.items[i]->shape, expected->items[i]->shape);
    for (int i = 0; fits && i < results.count; i++)
        if (band->spreads.items[i].squares)
            mf_parallel_for(
                mf_lanes(results.items[i]), MF_PIECE, add_lanes,
                &(sample){&band->spreads.items[i], expected->items[i], results.items[i], loud});
    band->failed |= !fits && !loud;
    band->work = MF_MAX(band->work, work);
    *(loud ? &band->loud_runs : &band->runs) += 1;
    mf_tensors_free(&results);
}

/* Goes through a result's lanes in rising order. A few runs say little of one lane, so none is held
 * tighter than its row. */
typedef struct {
    const mf_deviations *spread;
    const mf_tensor *expected;
    int runs;
    int64_t row_end;
    double row_squares;
} reader;

static reader read_band(const mf_band *band, int result, const mf_tensor *expected) {
    bool known = band && band->runs && !band->failed && band->spreads.items[result].squares;
    return (reader){known ? &band->spreads.items[result] : NULL, expected, known ? band->runs : 0};
}

static void read_row(reader *band, int64_t lane) {
    const mf_tensor *expected = band->expected;
    int64_t length = mf_parts(expected->element) *
                     (expected->shape.count ? expected->shape.at[expected->shape.count - 1] : 1),
            first = lane - lane % length, known = 0;
    double total = 0;
    for (int64_t i = first; i < first + length; i++) {
        bool finite = isfinite(band->spread->squares[i]);
        total += finite ? band->spread->squares[i] : 0;
        known += finite;
    }
    band->row_end = first + length;
    band->row_squares = total / (double)MF_MAX(known, 1);
}

static double noise_width(reader *band, int64_t lane, double centre) {
    const mf_deviations *spread = band->spread;
    if (!spread || !(spread->in_steps || mf_is_inexact(band->expected->element)))
        return spread ? spread->farthest[lane] : INFINITY;
    if (lane >= band->row_end)
        read_row(band, lane);
    const mf_float_format *format = mf_format_of(band->expected->element);
    double usual = sqrt(MF_MAX(spread->squares[lane], band->row_squares) / band->runs),
           width = MF_MAX(WIDTH * usual, MARGIN * spread->farthest[lane]),
           least = spread->in_steps ? 1 : 4 * format->unit * fabs(centre) + format->tiny;
    return MF_MAX(least, width);
}

/* Shaken runs keep the program's order. Where the envelope is only a few roundings wide, it shows
 * what another grouping could lose, as (1 + e) - x loses the e of (1 - x) + e. */
static double half_width(reader *band, int64_t lane, double centre) {
    enum { FEW_ROUNDINGS = 16 };
    double width = noise_width(band, lane, centre);
    mf_bound bound = mf_bound_at(band->expected, lane);
    if (bound.state != MF_BOUNDED || !mf_is_inexact(band->expected->element))
        return width;
    double rounding = mf_format_of(band->expected->element)->unit * mf_magnitude(&bound),
           radius = (bound.high.f - bound.low.f) / 2;
    /* A radius far below one rounding is that of a function's range, deep in a model. */
    bool few = radius <= FEW_ROUNDINGS * rounding && radius >= rounding / 2;
    return few ? fmax(width, 4 * rounding) : width;
}

/* A float that the spec leaves nearly free, as after a NaN is quantised, is drawn from all of its
 * envelope in each run. Its band is then no estimate of rounding. */
static bool is_guess(const mf_tensor *expected, int64_t lane, mf_scalar centre, double width) {
    return mf_is_inexact(expected->element) && width > fabs(centre.f) &&
           mf_state_at(expected, lane) == MF_BOUNDED &&
           2 * mf_radius_at(expected, lane) <= FAR * width;
}

static bool find_in_result(reader band, const mf_tensor *observed, mf_stray *stray) {
    const mf_tensor *expected = band.expected;
    bool far = false, floats = mf_is_inexact(expected->element);
    for (int64_t first = 0; band.spread && first < mf_lanes(expected); first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, mf_lanes(expected) - first);
        mf_scalar centres[MF_BLOCK], values[MF_BLOCK];
        mf_load(expected, first, count, centres);
        mf_load(observed, first, count, values);
        for (int i = 0; i < count; i++) {
            double off = distance(band.spread, floats, values[i], centres[i]);
            if (off <= band.spread->farthest[first + i] ||
                off <= noise_width(&band, first + i, centres[i].f))
                continue;
            double width = half_width(&band, first + i, centres[i].f);
            if (!isfinite(width) || off <= width ||
                is_guess(expected, first + i, centres[i], width))
                continue;
            bool first_far = !far && !(off <= FAR * width);
            stray->lane = stray->lanes++ && !first_far ? stray->lane : first + i;
            far |= first_far;
        }
    }
    return far || (double)stray->lanes > SHARE * (double)mf_lanes(expected);
}

static mf_stray find_stray(const mf_band *band, const mf_tensors *expected,
                           const mf_tensors *observed, const bool *skipped) {
    MF_EACH (i, *expected) {
        mf_stray stray = {i};
        if (!(skipped && skipped[i]) &&
            find_in_result(read_band(band, i, expected->items[i]), observed->items[i], &stray))
            return stray;
    }
    return (mf_stray){-1};
}

mf_stray mf_find_stray(mf_band *band, const mf_band_subject *subject, const mf_tensors *observed,
                       const bool *skipped) {
    if (!band->spreads.count)
        start(band, subject->expected);
    bool needed = false;
    MF_EACH (i, band->spreads)
        needed |= band->spreads.items[i].squares && !(skipped && skipped[i]);
    while (needed && !band->failed && band->runs < effort_for(band).least)
        add_run(band, subject, false);
    for (;;) {
        mf_stray stray = find_stray(band, subject->expected, observed, skipped);
        effort most = effort_for(band);
        if (stray.result < 0 || band->loud_runs >= most.loud)
            return stray;
        add_run(band, subject, band->runs >= most.quiet);
    }
}

static mf_bound whole_numbers_near(mf_element element, mf_scalar centre, double width) {
    if (width < 1)
        return mf_given(element, centre);
    return mf_between(&(mf_numerics){MF_STRICT}, element,
                      (mf_scalar){.i = MF_MAX(centre.i - (int64_t)width, mf_lowest(element).i)},
                      (mf_scalar){.i = MF_MIN(centre.i + (int64_t)width, mf_highest(element).i)});
}

mf_tensor *mf_band_as_bounds(const mf_band *band, int result, const mf_tensor *expected) {
    const mf_numerics numerics = {MF_STRICT};
    reader lanes = read_band(band, result, expected);
    mf_tensor *bounds = mf_tensor_copy(expected);
    for (int64_t lane = 0; lanes.spread && lane < mf_lanes(expected); lane++) {
        mf_scalar centre = mf_get(expected, lane);
        double width = half_width(&lanes, lane, centre.f);
        if (!isfinite(width) || mf_state_at(expected, lane) == MF_EXACT)
            continue;
        mf_element element = mf_part_element(expected->element);
        mf_bound bound = mf_is_inexact(element)
                             ? mf_between(&numerics, element, (mf_scalar){.f = centre.f - width},
                                          (mf_scalar){.f = centre.f + width})
                             : whole_numbers_near(element, centre, width);
        mf_set_bound(bounds, lane, &bound);
    }
    return bounds;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The typical lane is the median of a sample. An exact zero, as in a mask or in the unused half of
 * a triangle, is not typical of the work. */
double mf_resolution_of(const mf_band *band, int result, const mf_tensor *expected) {
    enum { SAMPLE = 4096 };
    if (mf_is_exact(expected))
        return 0;
    double errors[SAMPLE];
    int count = 0;
    reader lanes = read_band(band, result, expected);
    int64_t stride = (mf_lanes(expected) + SAMPLE - 1) / SAMPLE;
    for (int64_t first = 0; first < mf_lanes(expected); first += stride) {
        int64_t lane = first + (int64_t)(mf_hash_number((uint64_t)first, 0) %
                                         (uint64_t)MF_MIN(stride, mf_lanes(expected) - first));
        mf_scalar centre = mf_get(expected, lane);
        double worst = mf_radius_at(expected, lane);
        if (worst > 0 || number_of(expected, centre) != 0)
            errors[count++] = fmin(worst, half_width(&lanes, lane, centre.f));
    }
    qsort(errors, (size_t)count, sizeof *errors, by_size);
    double median = count ? errors[count / 2] : 0;
    if (median == 0 || isinf(median))
        return median;
    /* A quantised number can be known no better than within a step, however small it is. */
    enum { LEAST_STEPS = 8 };
    double typical = fmax(mf_typical_size(expected), mf_is_in_steps(expected) ? LEAST_STEPS : 0);
    bool negligible = mf_is_inexact(expected->element) && typical == 0 &&
                      median <= 2 * mf_format_of(expected->element)->tiny;
    return negligible ? 0 : median / typical;
}

bool mf_is_far_from_nominal(const mf_tensor *expected, const mf_tensor *observed) {
    enum { ROUNDINGS = 64 };
    if (!mf_has_bounds(expected) || !mf_is_inexact(expected->element))
        return false;
    double near = ROUNDINGS * mf_format_of(expected->element)->unit, typical = -1;
    for (int64_t lane = 0; lane < mf_lanes(expected); lane++) {
        double centre = mf_get(expected, lane).f, off = fabs(mf_get(observed, lane).f - centre);
        if (mf_state_at(expected, lane) != MF_BOUNDED || off <= near * fabs(centre))
            continue;
        typical = typical < 0 ? mf_typical_size(expected) : typical;
        if (off > near * typical)
            return true;
    }
    return false;
}

void mf_band_free(mf_band *band) {
    MF_EACH (i, band->spreads)
        free(band->spreads.items[i].squares);
    free(band->spreads.items);
    *band = (mf_band){0};
}
