/* The judge, for results and for transformed modules. */
#include "api/api.h"

#include "oracles/judge/likelihood.h"
#include "text/parser.h"

/* One judgement, from its start to its report. */
typedef struct {
    mf_status status; /* MF_OK unless there can be no verdict */
    mf_expectation expectation;
    mf_judgement judgement;
} trial;

static trial begin_trial(const misfold_case *test, mf_band_use band) {
    mf_run_options options;
    trial work = {api_prepare_run(test, &options)};
    if (work.status == MF_OK)
        work.status = mf_expect_under(
            &test->contents, (mf_terms){options.latitude, options.limits, .scrutiny.band = band},
            &work.expectation, &test->context->error);
    if (work.status == MF_OK)
        work.judgement = mf_begin_judgement(&work.expectation);
    return work;
}

static misfold_status end_trial(misfold_context *context, trial *work, const mf_source *source,
                                double *sharpness) {
    mf_verdict verdict = work->judgement.verdict;
    if (work->status != MF_OK)
        api_report(context, work->status, source);
    else
        api_conclude(context,
                     verdict == MF_VERDICT_AGREE         ? MISFOLD_OK
                     : verdict == MF_VERDICT_UNSUPPORTED ? MISFOLD_UNSUPPORTED
                     : verdict == MF_VERDICT_SUSPECT     ? MISFOLD_SUSPECT
                     : mf_is_finding(verdict)            ? MISFOLD_MISCOMPILE
                                                         : MISFOLD_INCONCLUSIVE,
                     work->judgement.reason);
    if (sharpness)
        *sharpness = work->status == MF_OK ? mf_judged_sharpness(&work->judgement) : 0;
    mf_judgement_free(&work->judgement);
    mf_expectation_free(&work->expectation);
    return context->status;
}

static trial try_results(const misfold_case *test, misfold_tensor *const *observed, size_t count,
                         mf_band_use band) {
    mf_tensors values = {0};
    trial work = begin_trial(test, band);
    if (work.status == MF_OK)
        work.status = api_read_tensors(test->context, observed, count, "observed result", &values);
    if (work.status == MF_OK && work.expectation.results.count) {
        mf_judge_results(&work.expectation, 0, &values, &work.judgement);
        mf_conclude(&work.expectation, &work.judgement);
    }
    mf_tensors_free(&values);
    return work;
}

misfold_status misfold_judge(const misfold_case *test, misfold_tensor *const *observed,
                             size_t count, double *sharpness) {
    API_ENTER(test->context);
    trial work = try_results(test, observed, count, MF_BAND_NEVER);
    return end_trial(test->context, &work, NULL, sharpness);
}

misfold_status misfold_judge_likely(const misfold_case *test, misfold_tensor *const *observed,
                                    size_t count, double *resolution) {
    API_ENTER(test->context);
    trial work = try_results(test, observed, count, MF_BAND_ALWAYS);
    if (resolution)
        *resolution = mf_loosest_resolution(&work.judgement);
    return end_trial(test->context, &work, NULL, NULL);
}

misfold_status misfold_judge_module(const misfold_case *test, const char *text, size_t length,
                                    double *sharpness) {
    misfold_context *context = test->context;
    API_ENTER(context);
    trial work = begin_trial(test, MF_BAND_NEVER);
    if (work.status != MF_OK)
        return end_trial(context, &work, NULL, sharpness);
    mf_source source;
    mf_module *variant = NULL;
    work.status =
        mf_copy_module_source(&(mf_reading){&context->registry, &context->limits}, "<variant>",
                              (mf_span){text, length}, &source, &context->error);
    if (work.status == MF_OK)
        work.status = mf_parse_module(&context->registry, source.text, 1, &context->limits,
                                      &variant, &context->error);
    if (work.status == MF_OK)
        mf_judge_module(&work.expectation, test->contents.entry, variant, &context->limits,
                        &work.judgement);
    end_trial(context, &work, &source, sharpness);
    mf_module_free(variant);
    mf_source_free(&source);
    return context->status;
}
