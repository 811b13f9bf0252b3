#include "compute/top_k.h"

#include "number/interval.h"

/* Where an element stands in a line: a greater key comes first, then a lesser index. */
typedef struct {
    uint64_t key;
    int64_t index;
} place;

typedef struct {
    place nominal, first, last; /* and the extremes that its envelope permits */
    bool ends_run;              /* it and all before it certainly precede all the rest */
} entry;

static bool precedes(place a, place b) {
    return a.key > b.key || (a.key == b.key && a.index < b.index);
}

static int compare_entries(const void *a, const void *b) {
    place first = ((const entry *)a)->nominal, second = ((const entry *)b)->nominal;
    return precedes(second, first) - precedes(first, second);
}

static uint64_t key_of(mf_element element, mf_scalar value) {
    if (mf_is_unsigned(element))
        return value.u;
    return mf_is_inexact(element) && value.i < 0 ? ~value.u : value.u ^ UINT64_C(1) << 63;
}

/* Engines differ on where -0 and a negative NaN stand, and on the order among NaNs. */
static entry entry_of(const mf_site *site, const mf_tensor *source, int64_t lane, int64_t index) {
    mf_element element = source->element;
    mf_scalar value = mf_get(source, lane);
    place nominal = {key_of(element, value), index};
    entry result = {nominal, nominal, nominal};
    if (site->numerics.latitude == MF_NOMINAL)
        return result;
    mf_bound bound = mf_bound_at(source, lane);
    bool floats = mf_is_inexact(element), plain = bound.given && value.i >= 0;
    bool signless_nan = floats && site->format->specials == MF_SPECIALS_NAN_FOR_NEGATIVE_ZERO;
    if (mf_is_open(&bound) || (floats && mf_is_nan(&bound))) {
        result.first.key = UINT64_MAX;
        result.last.key =
            plain && !signless_nan ? key_of(element, (mf_scalar){.f = INFINITY}) + 1 : 0;
        return result;
    }
    if (floats && !(plain && value.f == 0)) {
        bound = mf_as_operand(site, &bound);
        bound.low.f = bound.low.f == 0 ? -0.0 : bound.low.f;
        bound.high.f = bound.high.f == 0 ? 0.0 : bound.high.f;
    }
    result.first.key = key_of(element, bound.high);
    result.last.key = key_of(element, bound.low);
    return result;
}

/* Cuts a sorted line into runs whose members may come in any order. It uses up `first`. */
static void find_runs(entry *line, int64_t size, bool ties_decided) {
    for (int64_t i = size - 2; i >= 0; i--)
        if (precedes(line[i + 1].first, line[i].first))
            line[i].first = line[i + 1].first;
    place last = line[0].last;
    for (int64_t i = 0; i < size; i++) {
        last = precedes(last, line[i].last) ? line[i].last : last;
        line[i].ends_run = i == size - 1 || (ties_decided ? precedes(last, line[i + 1].first)
                                                          : last.key > line[i + 1].first.key);
    }
}

/* Gives the first `count` members of a run their results, each permitting any of the run. */
static void write_run(const mf_numerics *numerics, const mf_tensor *source, int64_t base,
                      const entry *run, int64_t count, mf_tensor *const results[2], int64_t at) {
    mf_cell hulls[2], cell;
    for (int64_t i = 0; i == 0 || !run[i - 1].ends_run; i++) {
        mf_cell index = mf_given_cell(MF_I32, (mf_scalar){.i = run[i].nominal.index});
        mf_read_cell(source, base + run[i].nominal.index, &cell);
        if (i == 0) {
            hulls[0] = cell;
            hulls[1] = index;
        } else {
            mf_widen_cell(numerics, source->element, &hulls[0], &cell);
            mf_widen_cell(numerics, MF_I32, &hulls[1], &index);
        }
    }
    for (int64_t i = 0; i < count; i++) {
        mf_set_bits(results[0], at + i, mf_get_bits(source, base + run[i].nominal.index));
        mf_set(results[1], at + i, (mf_scalar){.i = run[i].nominal.index});
        for (int r = 0; r < 2; r++)
            mf_set_bound(results[r], at + i, &hulls[r].bound[0]);
    }
}

void mf_top_k(const mf_numerics *numerics, const mf_tensor *source, int64_t k, bool stable,
              mf_tensors *results) {
    mf_site site = mf_site_of(numerics, NULL, source->element);
    mf_dims shape = source->shape;
    int64_t size = shape.at[shape.count - 1];
    shape.at[shape.count - 1] = k;
    mf_tensor *tops[] = {mf_tensor_new(source->element, shape), mf_tensor_new(MF_I32, shape)};
    entry *line = tops[0]->count ? mf_alloc((size_t)size, sizeof *line) : NULL;
    for (int64_t at = 0, base = 0; line && at < tops[0]->count; at += k, base += size) {
        for (int64_t i = 0; i < size; i++)
            line[i] = entry_of(&site, source, base + i, i);
        qsort(line, (size_t)size, sizeof *line, compare_entries);
        find_runs(line, size, stable || numerics->latitude == MF_NOMINAL);
        for (int64_t start = 0, end = 1; start < k; end++) {
            if (!line[end - 1].ends_run)
                continue;
            write_run(numerics, source, base, &line[start], MF_MIN(end, k) - start, tops,
                      at + start);
            start = end;
        }
    }
    free(line);
    mf_push(results, tops[0]);
    mf_push(results, tops[1]);
}
