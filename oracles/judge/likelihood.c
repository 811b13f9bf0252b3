#include "oracles/judge/likelihood.h"

#include "tensor/candidates.h"

void mf_judge_by_band(mf_band *band, const mf_band_subject *subject, const mf_tensors *observed,
                      const bool *skipped, mf_judgement *judgement) {
    mf_stray stray = mf_find_stray(band, subject, observed, skipped);
    if (stray.result < 0)
        return;
    mf_tensors_free(&judgement->expected);
    mf_tensors_free(&judgement->observed);
    judgement->expected = mf_tensors_copy(subject->expected);
    judgement->observed = mf_tensors_copy(observed);
    mf_tensor **likely = &judgement->expected.items[stray.result];
    mf_release(*likely);
    *likely = mf_band_as_bounds(band, stray.result, subject->expected->items[stray.result]);
    judgement->result = stray.result;
    judgement->lane = stray.lane;
    judgement->wrong_lanes = stray.lanes;

    const mf_tensor *found = observed->items[stray.result];
    mf_buffer line = {0};
    mf_appendf(&line, "result %d%s", stray.result, found->shape.count ? " at " : "");
    mf_append_lane_index(&line, found, stray.lane);
    mf_append(&line, " is ");
    mf_append_scalar(&line, found->element, mf_get(found, stray.lane));
    mf_append(&line, ", but rounding is likely to give ");
    mf_append_permitted(&line, *likely, stray.lane);
    mf_pronounce(judgement, MF_VERDICT_SUSPECT, "%s", line.bytes);
    mf_buffer_free(&line);
}

mf_point mf_measure(const mf_band *band, int result, const mf_tensor *expected,
                    const mf_tensor *observed) {
    enum { SAMPLE = 4093 };
    double error = 0, size = 0;
    for (int64_t lane = 0; lane < mf_lanes(expected); lane += mf_lanes(expected) / SAMPLE | 1) {
        double wanted = mf_scalar_number(expected->element, mf_get(expected, lane)),
               off = fabs(mf_scalar_number(expected->element, mf_get(observed, lane)) - wanted);
        error += !isfinite(wanted) ? 0 : isnan(off) ? INFINITY : off;
        size += isfinite(wanted) ? fabs(wanted) : 0;
    }
    return (mf_point){NULL, error > 0 ? error / size : 0, mf_resolution_of(band, result, expected),
                      mf_resolution_of(NULL, result, expected)};
}

void mf_measure_miscompile(mf_judgement *judgement) {
    mf_points_free(&judgement->results);
    for (int i = 0; judgement->lane >= 0 && i < judgement->expected.count; i++) {
        const mf_tensor *expected = judgement->expected.items[i],
                        *observed = judgement->observed.items[i];
        bool typed = mf_same_element(expected->element, observed->element) &&
                     expected->count == observed->count;
        mf_point point = mf_measure(NULL, i, expected, typed ? observed : expected);
        point.label = mf_format("result %d", i);
        point.wrong = i == judgement->result;
        mf_push(&judgement->results, point);
    }
}

typedef struct {
    const mf_expectation *expectation;
    int index;
} one_set;

static mf_status run_set(const void *context, mf_latitude latitude, mf_tensors *leaves,
                         int64_t *work) {
    const one_set *set = context;
    const mf_expectation *expectation = set->expectation;
    return mf_run_flat(&(mf_run_options){latitude, expectation->limits, .work = work},
                       expectation->entry, &expectation->inputs.items[set->index], leaves,
                       &(mf_error){0});
}

static bool holds_nan(const mf_tensors *values) {
    MF_EACH (i, *values) {
        const mf_tensor *value = values->items[i];
        for (int64_t lane = 0; mf_is_inexact(value->element) && lane < mf_lanes(value); lane++)
            if (isnan(mf_get(value, lane).f))
                return true;
    }
    return false;
}

/* Many ops may do as they like with a NaN, and what follows from their choice is no rounding. */
void mf_judge_likelihood(const mf_expectation *expectation, int index, const mf_tensors *observed,
                         mf_judgement *judgement) {
    const mf_tensors *expected = &expectation->results.items[index];
    const mf_scrutiny *scrutiny = &expectation->scrutiny;
    bool always = scrutiny->band == MF_BAND_ALWAYS, any = false,
         *skipped = mf_alloc((size_t)expected->count, sizeof *skipped);
    MF_EACH (i, *expected) {
        skipped[i] = mf_ignores(scrutiny, i) ||
                     !(always || mf_is_far_from_nominal(expected->items[i], observed->items[i]));
        any |= !skipped[i];
    }
    mf_band *band = &expectation->bands[index];
    mf_band_subject subject = {
        expectation->latitude, expected, {run_set, &(one_set){expectation, index}}};
    if (any && (always || !holds_nan(&expectation->inputs.items[index])))
        mf_judge_by_band(band, &subject, observed, skipped, judgement);
    if (judgement->verdict == MF_VERDICT_SUSPECT)
        judgement->set = expectation->sets.items[index];
    for (int i = 0; always && i < expected->count; i++) {
        mf_point point = skipped[i] ? (mf_point){0}
                                    : mf_measure(band, i, expected->items[i], observed->items[i]);
        point.wrong = judgement->verdict == MF_VERDICT_SUSPECT && judgement->result == i;
        if (judgement->results.count == i)
            mf_push(&judgement->results, (mf_point){mf_format("result %d", i), .likely = INFINITY});
        mf_point *best = &judgement->results.items[i];
        point.label = best->label;
        *best = point.wrong || point.likely <= best->likely ? point : *best;
    }
    free(skipped);
}

double mf_loosest_resolution(const mf_judgement *judgement) {
    double loosest =
        judgement->results.count || judgement->verdict == MF_VERDICT_AGREE ? 0 : INFINITY;
    MF_EACH (i, judgement->results)
        loosest = fmax(loosest, judgement->results.items[i].likely);
    return loosest;
}

static void explain_unresolved(int result, const mf_tensor *expected, double resolution,
                               mf_judgement *judgement) {
    mf_bound least = mf_least_known(expected);
    const mf_op *origin = least.origin;
    if (mf_is_open(&least) && isinf(resolution))
        mf_pronounce(judgement, MF_VERDICT_INCONCLUSIVE, "'%s' leaves result %d %s, because %s",
                     origin->name, result, least.state == MF_POISON ? "poison" : "open", least.why);
    else
        mf_pronounce(judgement, MF_VERDICT_INCONCLUSIVE,
                     "rounding errors are so large that an error of an eighth would not show in "
                     "result %d",
                     result);
}

void mf_conclude(const mf_expectation *expectation, mf_judgement *judgement) {
    if (expectation->scrutiny.band != MF_BAND_ALWAYS || judgement->verdict != MF_VERDICT_AGREE)
        return;
    int waived = 0;
    MF_EACH (i, judgement->results) {
        double resolution = judgement->results.items[i].likely;
        waived += mf_ignores(&expectation->scrutiny, i);
        if (!mf_is_resolved(resolution) && judgement->verdict == MF_VERDICT_AGREE)
            explain_unresolved(i, expectation->results.items[0].items[i], resolution, judgement);
    }
    if (waived && waived == judgement->results.count)
        mf_pronounce(judgement, MF_VERDICT_INCONCLUSIVE, "every result is ignored");
}
