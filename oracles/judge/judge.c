#include "oracles/judge/judge.h"

#include "oracles/judge/convention.h"
#include "oracles/judge/effects.h"
#include "oracles/judge/likelihood.h"
#include "tensor/candidates.h"

const char *mf_verdict_name(mf_verdict verdict) {
    static const char *const names[] = {"miscompile",  "crash",        "timeout", "suspect",
                                        "unsupported", "inconclusive", "agree"};
    return names[verdict];
}

mf_verdict mf_verdict_named(mf_span name) {
    mf_verdict verdict = 0;
    while (verdict < MF_VERDICT_COUNT && !mf_span_is(name, mf_verdict_name(verdict)))
        verdict++;
    return verdict;
}

mf_status mf_run_flat(const mf_run_options *options, const mf_op *entry, const mf_tensors *inputs,
                      mf_tensors *leaves, mf_error *error) {
    mf_tensors results = {0};
    mf_status status = mf_run(options, entry, inputs, &results, error);
    MF_EACH (i, results)
        mf_flatten(results.items[i], leaves);
    mf_tensors_free(&results);
    return status;
}

static void tally_all(const mf_tensors *values, mf_expectation *expectation) {
    MF_EACH (i, *values) {
        mf_tally tally = {0};
        mf_tally_tensor(values->items[i], &tally);
        mf_tally_add(&expectation->all, &tally);
        if (mf_is_inexact(values->items[i]->element))
            mf_tally_add(&expectation->floats, &tally);
    }
}

mf_status mf_expect_case(const mf_case *test, mf_latitude latitude, const mf_limits *limits,
                         mf_expectation *expectation, mf_error *error) {
    return mf_expect_under(test, (mf_terms){latitude, limits}, expectation, error);
}

static void tally_value(void *tally, const mf_value *value, const mf_tensor *contents) {
    mf_tally_tensor(contents, tally);
}

bool mf_ignores(const mf_scrutiny *scrutiny, int result) {
    for (int i = 0; i < scrutiny->ignored_count; i++)
        if (scrutiny->ignored[i] == result)
            return true;
    return false;
}

void mf_waive(const mf_scrutiny *scrutiny, const mf_op *entry, mf_tensors *results) {
    const mf_numerics numerics = {MF_STRICT, entry};
    mf_bound open = mf_open(&numerics, "it is ignored");
    MF_EACH (i, *results) {
        if (!mf_ignores(scrutiny, i))
            continue;
        results->items[i] = mf_unshare(results->items[i]);
        mf_open_all(&numerics, results->items[i], &open);
    }
}

mf_status mf_expect_under(const mf_case *test, mf_terms terms, mf_expectation *expectation,
                          mf_error *error) {
    const mf_world *world = terms.world;
    *expectation = (mf_expectation){.latitude = terms.latitude,
                                    .scrutiny = terms.scrutiny,
                                    .entry = test->entry,
                                    .limits = terms.limits};
    if (terms.scrutiny.band != MF_BAND_NEVER)
        expectation->bands = mf_alloc((size_t)test->inputs.count, sizeof(mf_band));
    MF_EACH (set, test->inputs) {
        mf_tensors results = {0};
        mf_trace trace = {world ? *world : (mf_world){0}};
        trace.world.seed += (uint64_t)set;
        mf_tally met = {0};
        mf_status status = mf_run_flat(&(mf_run_options){terms.latitude, terms.limits,
                                                         terms.finite ? tally_value : NULL, &met,
                                                         .trace = world ? &trace : NULL},
                                       test->entry, &test->inputs.items[set], &results, error);
        if (status == MF_OK && met.special) {
            mf_tensors_free(&results);
            status =
                mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE,
                        "the run meets a NaN or an infinity, of which the target promises nothing");
        }
        expectation->met_world |= trace.events.count > 0;
        expectation->effort = mf_size_add(expectation->effort, trace.effort);
        if (status != MF_OK) {
            mf_trace_free(&trace);
            if (!mf_is_inconclusive(status) && status != MF_UNSUPPORTED &&
                status != MF_CHECK_FAILED)
                return status;
            expectation->obstacle =
                expectation->obstacle.status == MF_OK ? *error : expectation->obstacle;
            continue;
        }
        mf_waive(&terms.scrutiny, test->entry, &results);
        tally_all(&results, expectation);
        tally_all(&trace.lent, expectation);
        MF_EACH (i, trace.arguments)
            if (mf_is_changed(test->inputs.items[set].items[i], trace.arguments.items[i]))
                tally_all(&(mf_tensors){&trace.arguments.items[i], 1}, expectation);
        MF_EACH (i, trace.events)
            tally_all(&trace.events.items[i].operands, expectation);
        mf_push(&expectation->results, results);
        mf_push(&expectation->inputs, mf_tensors_copy(&test->inputs.items[set]));
        mf_push(&expectation->sets, set);
        if (world)
            mf_push(&expectation->traces, trace);
    }
    return MF_OK;
}

void mf_expectation_free(mf_expectation *expectation) {
    for (int i = 0; expectation->bands && i < expectation->sets.count; i++)
        mf_band_free(&expectation->bands[i]);
    free(expectation->bands);
    mf_tensor_sets_free(&expectation->inputs);
    mf_tensor_sets_free(&expectation->results);
    MF_EACH (i, expectation->traces)
        mf_trace_free(&expectation->traces.items[i]);
    free(expectation->traces.items);
    free(expectation->sets.items);
    mf_module_free(expectation->lowered);
    *expectation = (mf_expectation){0};
}

void mf_points_free(mf_points *points) {
    MF_EACH (i, *points)
        free(points->items[i].label);
    free(points->items);
    *points = (mf_points){0};
}

mf_judgement mf_judgement_copy(const mf_judgement *judgement) {
    mf_judgement copy = *judgement;
    copy.reason = judgement->reason ? mf_strdup(judgement->reason) : NULL;
    copy.expected = mf_tensors_copy(&judgement->expected);
    copy.observed = mf_tensors_copy(&judgement->observed);
    copy.fired = (mf_strings){0};
    MF_EACH (i, judgement->fired)
        mf_push(&copy.fired, mf_strdup(judgement->fired.items[i]));
    copy.results = (mf_points){0};
    MF_EACH (i, judgement->results) {
        mf_push(&copy.results, judgement->results.items[i]);
        copy.results.items[i].label = mf_strdup(judgement->results.items[i].label);
    }
    return copy;
}

void mf_judgement_free(mf_judgement *judgement) {
    free(judgement->reason);
    mf_strings_free(&judgement->fired);
    mf_points_free(&judgement->results);
    mf_tensors_free(&judgement->expected);
    mf_tensors_free(&judgement->observed);
    *judgement = (mf_judgement){0};
}

void mf_pronounce(mf_judgement *judgement, mf_verdict verdict, const char *format, ...) {
    mf_error line;
    va_list arguments;
    va_start(arguments, format);
    mf_vfail(&line, MF_OK, MF_NOWHERE, format, arguments);
    va_end(arguments);
    for (char *at = line.message; *at; at++)
        *at = (char)((unsigned char)*at < ' ' || (unsigned char)*at > '~' ? ' ' : *at);
    free(judgement->reason);
    judgement->reason = mf_strdup(line.message);
    judgement->symptom = verdict == judgement->verdict ? judgement->symptom : MF_PLAIN;
    judgement->verdict = verdict;
}

static bool explain_open(const mf_tensors *values, mf_judgement *judgement) {
    MF_EACH (i, *values) {
        mf_bound least = values->items[i] ? mf_least_known(values->items[i]) : (mf_bound){0};
        if (mf_is_open(&least)) {
            const mf_op *origin = least.origin;
            mf_pronounce(judgement, MF_VERDICT_INCONCLUSIVE,
                         "'%s' leaves the result %s, because %s", origin->name,
                         least.state == MF_POISON ? "poison" : "open", least.why);
            return true;
        }
    }
    return false;
}

static void explain_blur(const mf_expectation *expectation, mf_judgement *judgement) {
    const mf_trace *trace = expectation->traces.count ? &expectation->traces.items[0] : NULL;
    bool explained = explain_open(&expectation->results.items[0], judgement) ||
                     (trace && explain_open(&trace->arguments, judgement));
    for (int i = 0; trace && !explained && i < trace->events.count; i++)
        explained = explain_open(&trace->events.items[i].operands, judgement);
    if (!explained)
        mf_pronounce(judgement, MF_VERDICT_INCONCLUSIVE,
                     "permitted rounding errors are as large as the results");
}

mf_judgement mf_begin_judgement(const mf_expectation *expectation) {
    mf_judgement judgement = {.verdict = MF_VERDICT_AGREE,
                              .all = expectation->all,
                              .floats = expectation->floats,
                              .lane = -1};
    const mf_error *obstacle = &expectation->obstacle;
    if (expectation->sets.count == 0)
        mf_pronounce(&judgement,
                     obstacle->status == MF_UNSUPPORTED ? MF_VERDICT_UNSUPPORTED
                                                        : MF_VERDICT_INCONCLUSIVE,
                     "%s", obstacle->message);
    else if (judgement.all.counted && !judgement.all.meaningful &&
             (expectation->scrutiny.band != MF_BAND_ALWAYS || !expectation->results.items[0].count))
        explain_blur(expectation, &judgement);
    return judgement;
}

double mf_judged_sharpness(const mf_judgement *judgement) {
    bool empty = !judgement->all.counted && !judgement->all.special;
    bool blind = judgement->verdict == MF_VERDICT_INCONCLUSIVE ||
                 (judgement->verdict == MF_VERDICT_UNSUPPORTED && empty);
    return blind ? 0 : mf_sharpness(&judgement->all);
}

bool mf_is_wrong_lane(mf_latitude latitude, const mf_tensor *expected, const mf_tensor *observed,
                      int64_t lane) {
    return mf_state_at(observed, lane) == MF_POISON
               ? mf_state_at(expected, lane) < MF_OPEN
               : !mf_lane_permits(latitude, expected, lane, mf_get(observed, lane));
}

/* The first lane of `observed` that `expected` does not permit, or -1. They have one shape. */
static int64_t first_wrong_lane(mf_latitude latitude, const mf_tensor *expected,
                                const mf_tensor *observed, int64_t *count) {
    int64_t first = -1;
    *count = 0;
    if (!mf_has_bounds(expected) && !mf_has_bounds(observed) &&
        mf_tensors_identical(expected, observed))
        return first;
    for (int64_t lane = 0;
         (lane = mf_next_doubtful_lane(expected, observed, lane)) < mf_lanes(expected); lane++) {
        if (!mf_is_wrong_lane(latitude, expected, observed, lane))
            continue;
        first = first < 0 ? lane : first;
        ++*count;
    }
    return first;
}

void mf_append_lane_index(mf_buffer *out, const mf_tensor *tensor, int64_t lane) {
    if (tensor->shape.count)
        mf_append_dims(out, mf_index_at(tensor->shape, lane / mf_parts(tensor->element)));
    if (mf_is_complex(tensor->element))
        mf_append(out, lane % 2 ? " (imaginary part)" : " (real part)");
}

static bool has_type_of(const mf_tensor *expected, const mf_tensor *observed) {
    return mf_same_element(expected->element, observed->element) &&
           mf_dims_equal(expected->shape, observed->shape);
}

/* `lane` is -1 if it is the type that is wrong. */
static void append_wrong_value(mf_buffer *line, const char *subject, const mf_tensor *expected,
                               const mf_tensor *observed, int64_t lane) {
    if (lane < 0) {
        mf_appendf(line, "%s is %s, but must be %s", subject, mf_value_type_text(observed).text,
                   mf_value_type_text(expected).text);
        return;
    }
    mf_bound bound = mf_bound_at(expected, lane);
    mf_appendf(line, "%s%s", subject, expected->shape.count ? " at " : "");
    mf_append_lane_index(line, expected, lane);
    mf_append(line, " is ");
    if (mf_state_at(observed, lane) == MF_POISON)
        mf_append(line, "poison");
    else
        mf_append_scalar(line, observed->element, mf_get(observed, lane));
    mf_append(line, bound.state == MF_EXACT ? ", but must be " : ", but must lie in ");
    mf_append_permitted(line, expected, lane);
}

bool mf_describe_wrong_value(mf_latitude latitude, const char *subject, const mf_tensor *expected,
                             const mf_tensor *observed, mf_buffer *line) {
    bool typed = has_type_of(expected, observed);
    int64_t lane = typed ? first_wrong_lane(latitude, expected, observed, &(int64_t){0}) : -1;
    if (!typed || lane >= 0)
        append_wrong_value(line, subject, expected, observed, lane);
    return !typed || lane >= 0;
}

static bool find_wrong_result(mf_latitude latitude, const mf_tensors *expected,
                              const mf_tensors *observed, mf_judgement *judgement) {
    if (expected->count != observed->count) {
        mf_pronounce(judgement, MF_VERDICT_MISCOMPILE, "there are %d results, but there must be %d",
                     observed->count, expected->count);
        judgement->symptom = MF_WRONG_COUNT;
        judgement->lane = -1;
        return true;
    }
    MF_EACH (i, *expected) {
        const mf_tensor *wanted = expected->items[i], *found = observed->items[i];
        bool typed = has_type_of(wanted, found);
        int64_t lanes = 0, lane = typed ? first_wrong_lane(latitude, wanted, found, &lanes) : -1;
        if (typed && lane < 0)
            continue;
        judgement->result = i;
        judgement->lane = lane;
        judgement->wrong_lanes = lanes;
        mf_buffer line = {0};
        char *subject = mf_format("result %d", i);
        append_wrong_value(&line, subject, wanted, found, judgement->lane);
        mf_pronounce(judgement, MF_VERDICT_MISCOMPILE, "%s", line.bytes);
        judgement->symptom = typed ? MF_PLAIN : MF_WRONG_TYPE;
        mf_buffer_free(&line);
        free(subject);
        return true;
    }
    return false;
}

const double mf_tolerances[MF_TOLERANCE_COUNT] = {1e-3, 1e-5};

/* Each tolerance is both the relative and the absolute one, and NaN is close to NaN. */
static void try_tolerances(const mf_tensor *expected, const mf_tensor *observed,
                           mf_judgement *judgement) {
    for (int64_t lane = 0;
         mf_has_bounds(expected) && mf_is_inexact(expected->element) && lane < mf_lanes(expected);
         lane++) {
        double nominal = mf_get(expected, lane).f, found = mf_get(observed, lane).f;
        bool same = nominal == found || (isnan(nominal) && isnan(found));
        for (int i = 0; i < MF_TOLERANCE_COUNT && !same; i++)
            judgement->beyond_tolerance[i] |=
                !isfinite(nominal) ||
                !(fabs(found - nominal) <= mf_tolerances[i] * (1 + fabs(nominal)));
    }
}

static void keep_evidence(const mf_expectation *expectation, int index, mf_judgement *judgement) {
    judgement->set = expectation->sets.items[index];
    mf_tensors_free(&judgement->expected);
    mf_tensors_free(&judgement->observed);
    judgement->expected = mf_tensors_copy(&expectation->results.items[index]);
}

void mf_judge_results(const mf_expectation *expectation, int index, const mf_tensors *observed,
                      mf_judgement *judgement) {
    if (judgement->verdict == MF_VERDICT_MISCOMPILE)
        return;
    if (find_wrong_result(expectation->latitude, &expectation->results.items[index], observed,
                          judgement)) {
        keep_evidence(expectation, index, judgement);
        judgement->observed = mf_tensors_copy(observed);
        if (expectation->scrutiny.band == MF_BAND_ALWAYS)
            mf_measure_miscompile(judgement);
        return;
    }
    for (int i = 0; i < observed->count && expectation->scrutiny.band != MF_BAND_ALWAYS; i++)
        try_tolerances(expectation->results.items[index].items[i], observed->items[i], judgement);
    if (expectation->bands && !mf_is_finding(judgement->verdict))
        mf_judge_likelihood(expectation, index, observed, judgement);
}

static bool has_poison(const mf_tensors *results) {
    MF_EACH (i, *results) {
        if (mf_least_known(results->items[i]).state == MF_POISON)
            return true;
    }
    return false;
}

static void judge_failed_run(const mf_expectation *expectation, int index, const mf_error *error,
                             mf_judgement *judgement) {
    if (error->status == MF_UNSUPPORTED) {
        mf_pronounce(judgement, MF_VERDICT_UNSUPPORTED, "in the variant, %s", error->message);
    } else if (error->status == MF_OUT_OF_FUEL || error->status == MF_LIMIT ||
               error->status == MF_UNDECIDED || has_poison(&expectation->results.items[index])) {
        mf_pronounce(judgement, MF_VERDICT_INCONCLUSIVE, "in the variant, %s", error->message);
    } else {
        mf_pronounce(judgement, MF_VERDICT_MISCOMPILE,
                     "the variant fails where the original does not: %s", error->message);
        judgement->symptom = MF_UNDEFINED_VARIANT;
        keep_evidence(expectation, index, judgement);
    }
}

int64_t mf_judge_function(const mf_expectation *expectation, const mf_op *function,
                          const mf_limits *limits, mf_judgement *judgement) {
    int64_t effort = 0;
    for (int i = 0; i < expectation->inputs.count && judgement->verdict != MF_VERDICT_MISCOMPILE;
         i++) {
        const mf_trace *expected = expectation->traces.count ? &expectation->traces.items[i] : NULL;
        mf_trace trace = {expected ? expected->world : (mf_world){0}};
        mf_tensors results = {0};
        mf_error error;
        if (mf_run_variant(expectation, i, function,
                           &(mf_run_options){MF_NOMINAL, limits, .trace = expected ? &trace : NULL},
                           &results, &error) != MF_OK)
            judge_failed_run(expectation, i, &error, judgement);
        else if (expected &&
                 mf_find_wrong_effect(expectation->latitude, expected, &trace, judgement))
            keep_evidence(expectation, i, judgement);
        else
            mf_judge_results(expectation, i, &results, judgement);
        effort = mf_size_add(effort, trace.effort);
        mf_trace_free(&trace);
        mf_tensors_free(&results);
    }
    return effort;
}

void mf_judge_module(const mf_expectation *expectation, const mf_op *entry,
                     const mf_module *variant, const mf_limits *limits, mf_judgement *judgement) {
    mf_error error;
    mf_op *function;
    if (mf_find_entry(variant, mf_symbol_name(entry), &function, &error) == MF_OK)
        mf_judge_function(expectation, function, limits, judgement);
    else
        mf_pronounce(judgement, MF_VERDICT_UNSUPPORTED, "in the variant, %s", error.message);
}
