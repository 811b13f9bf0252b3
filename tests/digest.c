/* Pins behaviour during a redesign: hashes of seeded cases and their mutants, of their envelopes,
 * and of the verdicts of the built-in targets. With --each, one line for each case. */
#include "dialect/all.h"
#include "format/case_file.h"
#include "gen/mutator.h"
#include "oracles/engines/all.h"
#include "oracles/run/check.h"
#include "tensor/candidates.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

enum { CASES = 1000, OPS = 20, SEED = 14, MUTATE_EVERY = 5, CHECK_EVERY = 4 };

static const char *const dialects[] = {"stablehlo", "arith", "tf"};
static const char *const latitudes[] = {"strict", "relaxed", "gpu", "tpu"};
static const char *const target_names[] = {"rewrite", "lower", "graph-passes"};

typedef struct {
    uint64_t cases, envelopes, verdicts;
} digest;

static void mix(uint64_t *hash, const void *bytes, size_t size) {
    *hash = XXH64(bytes, size, *hash);
}

static void mix_buffer(uint64_t *hash, mf_buffer *text) {
    mf_span span = mf_buffer_span(text);
    mix(hash, span.start, span.length);
    mf_buffer_free(text);
}

static void mix_envelope(uint64_t *hash, const mf_tensor *tensor) {
    mix(hash, tensor->data, mf_data_size(tensor));
    for (int64_t lane = 0; lane < mf_lanes(tensor); lane++) {
        mf_bound bound = mf_bound_at(tensor, lane);
        const mf_candidate *first;
        uint64_t facts[4] = {bound.state, (uint64_t)mf_candidates_at(tensor, lane, &first)};
        if (mf_is_open(&bound)) {
            mix(hash, bound.why, strlen(bound.why));
        } else if (!mf_is_inexact(tensor->element) || !isnan(bound.low.f)) {
            facts[2] = bound.low.u;
            facts[3] = bound.high.u;
        }
        mix(hash, facts, sizeof facts);
    }
}

static void mix_case(digest *sum, const mf_case *test, mf_latitude latitude,
                     const mf_limits *limits) {
    mf_buffer text = {0};
    mf_append_case(&text, test);
    mix_buffer(&sum->cases, &text);
    mf_expectation expectation;
    mf_expect_case(test, latitude, limits, &expectation, &(mf_error){0});
    MF_EACH (set, expectation.results)
        MF_EACH (i, expectation.results.items[set])
            mix_envelope(&sum->envelopes, expectation.results.items[set].items[i]);
    mix(&sum->envelopes, &expectation.all, sizeof expectation.all);
    mf_expectation_free(&expectation);
}

static void mix_verdict(digest *sum, mf_target *target, const mf_case *test) {
    mf_judgement judgement;
    mf_check(target, test, "", &judgement, &(mf_error){0});
    mf_buffer text = {0};
    mf_appendf(&text, "%s %s", mf_verdict_name(judgement.verdict),
               judgement.reason ? judgement.reason : "");
    mix_buffer(&sum->verdicts, &text);
    mf_judgement_free(&judgement);
}

static digest digest_case(mf_target *targets, mf_gen_options options, int number) {
    digest sum = {0};
    mf_choices choices = mf_choices_from_seed(SEED, (uint64_t)number);
    options.values = (mf_value_mix)(number % 3);
    options.habits = number % 2 == 0 ? MF_SMALL_TENSORS : 0;
    mf_case test = mf_generate(targets->registry, &options, &choices), mutant;
    mix_case(&sum, &test, options.latitude, targets->limits);
    if (number % MUTATE_EVERY == 0 && mf_mutate(&test, &options, &choices, &mutant)) {
        mix_case(&sum, &mutant, options.latitude, targets->limits);
        mf_case_free(&mutant);
    }
    for (int i = 0; number % CHECK_EVERY == 0 && i < MF_COUNT(target_names); i++) {
        targets[i].latitude = options.latitude;
        mix_verdict(&sum, &targets[i], &test);
    }
    mf_case_free(&test);
    return sum;
}

static void print(const char *dialect, const char *latitude, int number, digest sum) {
    printf("%-9s %-7s %4d cases %016" PRIx64 " envelopes %016" PRIx64 " verdicts %016" PRIx64 "\n",
           dialect, latitude, number, sum.cases, sum.envelopes, sum.verdicts);
}

int main(int count, char **arguments) {
    bool each = count > 1 && mf_streq(arguments[1], "--each");
    mf_registry registry = {0};
    mf_register_all(&registry);
    mf_limits limits = mf_fuzzing_limits();
    mf_target targets[MF_COUNT(target_names)];
    for (int i = 0; i < MF_COUNT(target_names); i++) {
        mf_error error = {0};
        targets[i] = (mf_target){&registry, &limits, .timeout = 600};
        if (mf_open_target(&targets[i], target_names[i], &error) != MF_OK) {
            fprintf(stderr, "error: %s\n", error.message);
            return 2;
        }
    }
    for (int d = 0; d < MF_COUNT(dialects); d++) {
        for (int l = 0; l < MF_COUNT(latitudes); l++) {
            mf_gen_options options = {mf_find_dialect(&registry, mf_span_of(dialects[d])),
                                      .ops = OPS, .input_sets = 1};
            mf_latitude_named(latitudes[l], &options.latitude);
            digest total = {0};
            for (int number = l * CASES; number < (l + 1) * CASES; number++) {
                digest one = digest_case(targets, options, number);
                if (each)
                    print(dialects[d], latitudes[l], number, one);
                mix(&total.cases, &one.cases, sizeof one.cases);
                mix(&total.envelopes, &one.envelopes, sizeof one.envelopes);
                mix(&total.verdicts, &one.verdicts, sizeof one.verdicts);
            }
            if (!each)
                print(dialects[d], latitudes[l], CASES, total);
        }
    }
    for (int i = 0; i < MF_COUNT(target_names); i++)
        mf_close_target(&targets[i]);
    mf_registry_free(&registry);
    return 0;
}
