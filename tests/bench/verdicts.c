/* `bench-verdicts CASE` gives `judge`'s verdict on many sets of results, and pays for the shaken
 * runs of a large model once. Each line of standard input names one set: a .npy or .npz file. */
#include "dialect/all.h"
#include "format/case_file.h"
#include "format/source.h"
#include "oracles/engines/all.h"
#include "oracles/judge/likelihood.h"

#include <stdio.h>

typedef struct {
    mf_shake shake;
    mf_tensors results;
    int64_t work;
} kept_run;

typedef struct {
    mf_expectation expectation;
    MF_ARRAY(kept_run) runs;
} model;

static mf_status run_once(const void *context, mf_latitude latitude, mf_tensors *leaves,
                          int64_t *work) {
    model *subject = *(model *const *)context;
    const mf_expectation *expectation = &subject->expectation;
    int found = 0;
    while (found < subject->runs.count &&
           (subject->runs.items[found].shake.seed != latitude->shake.seed ||
            subject->runs.items[found].shake.loudness != latitude->shake.loudness))
        found++;
    if (found == subject->runs.count) {
        kept_run run = {latitude->shake};
        MF_TRY(mf_run_flat(&(mf_run_options){latitude, expectation->limits, .work = &run.work},
                           expectation->entry, &expectation->inputs.items[0], &run.results,
                           &(mf_error){0}));
        mf_push(&subject->runs, run);
    }
    *leaves = mf_tensors_copy(&subject->runs.items[found].results);
    *work = subject->runs.items[found].work;
    return MF_OK;
}

static void print_verdict(model *subject, const mf_tensors *observed) {
    mf_expectation envelope = subject->expectation;
    envelope.scrutiny.band = MF_BAND_NEVER;
    mf_judgement judgement = {.verdict = MF_VERDICT_AGREE};
    mf_band band = {0};
    mf_judge_results(&envelope, 0, observed, &judgement);
    if (!mf_is_finding(judgement.verdict))
        mf_judge_by_band(
            &band,
            &(mf_band_subject){envelope.latitude, envelope.results.items, {run_once, &subject}},
            observed, NULL, &judgement);
    puts(mf_is_finding(judgement.verdict) ? mf_verdict_name(judgement.verdict) : "accepted");
    fflush(stdout);
    mf_band_free(&band);
    mf_judgement_free(&judgement);
}

static mf_status serve(const mf_registry *registry, const char *path, mf_error *error) {
    static model subject;
    static mf_source source;
    static mf_case test;
    mf_limits limits = mf_default_limits();
    MF_TRY(mf_read_source(path, &limits, &source, error));
    MF_TRY(mf_parse_case(registry, source.text, 1, &limits, &test, error));
    MF_TRY(mf_prepare_case(&test, NULL, &(mf_value_list){NULL, "input", path, &limits}, error));
    mf_terms terms = {mf_latitude_of_target(&test, MF_RELAXED), &limits,
                      .scrutiny = {MF_BAND_ALWAYS}};
    MF_TRY(mf_expect_under(&test, terms, &subject.expectation, error));
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = 0;
        char *file = line;
        mf_tensors observed = {0};
        MF_TRY(mf_read_values(&test,
                              &(mf_value_list){&(mf_strings){&file, 1}, "observed", path, &limits},
                              mf_signature(test.entry)->results, &observed, error));
        print_verdict(&subject, &observed);
        mf_tensors_free(&observed);
    }
    return MF_OK;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: bench-verdicts CASE\n", stderr);
        return 2;
    }
    mf_registry registry = {0};
    mf_register_all(&registry);
    mf_use_threads(1);
    mf_error error;
    if (serve(&registry, arguments[1], &error) == MF_OK)
        return 0;
    fprintf(stderr, "error: %s\n", error.message);
    return 2;
}
