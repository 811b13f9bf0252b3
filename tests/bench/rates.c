/* Times the parts of a hunt that no command runs by themselves, and prints CPU seconds. */
#include "base/process.h"
#include "dialect/all.h"
#include "format/case_file.h"
#include "format/source.h"
#include "fuzz/corpus/cases.h"
#include "oracles/engines/all.h"
#include "oracles/run/batch.h"
#include "rewrite/pattern.h"

#include <stdio.h>

enum { USUAL_OPS = 20, SEED = 1 };
#define LEAST_SECONDS 0.002

static mf_status evaluate(const mf_case *test, const mf_limits *limits, mf_error *error) {
    mf_expectation expectation;
    mf_status status = mf_expect_case(test, MF_RELAXED, limits, &expectation, error);
    mf_expectation_free(&expectation);
    return status;
}

/* The generator evaluates each op, with its envelope, as it makes it. Prints each case's time. */
static void time_generation(const mf_registry *registry, int count) {
    mf_patterns *patterns = mf_patterns_new(registry, NULL);
    mf_gen_options options = {
        .latitude = MF_RELAXED, .ops = USUAL_OPS, .input_sets = 1, .planter = &patterns->planter};
    for (int number = 0; number < count; number++) {
        double start = mf_cpu_seconds();
        mf_case test = mf_generate_numbered(registry, NULL, &options, SEED, number);
        mf_case_free(&test);
        printf("%.9f\n", mf_cpu_seconds() - start);
    }
    mf_patterns_free(patterns);
}

/* One run of each case in the file, parsing apart. */
static mf_status time_evaluation(mf_target *target, const char *path, mf_error *error) {
    mf_source source;
    mf_status status = mf_read_source(path, target->limits, &source, error);
    double total = 0;
    for (mf_chunk chunk = {0}; status == MF_OK && mf_next_chunk(&source, &chunk);) {
        mf_case test;
        status = mf_load_case(target->registry, mf_buffer_span(&chunk.text), target->limits, &test,
                              error);
        double start = mf_cpu_seconds();
        int runs = 0;
        for (; status == MF_OK && mf_cpu_seconds() < start + LEAST_SECONDS; runs++)
            status = evaluate(&test, target->limits, error);
        total += (mf_cpu_seconds() - start) / MF_MAX(runs, 1);
        mf_case_free(&test);
    }
    mf_source_free(&source);
    printf("%.9f\n", total);
    return status;
}

/* A hunt but for its triage: misfold's time, then the engine's. */
static mf_status time_search(mf_target *target, const char *name, int count, mf_error *error) {
    mf_status status = mf_open_target(target, name, error);
    int size = status == MF_OK ? MF_MAX(target->def->pack, 1) : 1;
    mf_case *cases = mf_alloc((size_t)size, sizeof *cases);
    mf_failed_pack pack;
    mf_judgement *judgements = mf_alloc((size_t)size, sizeof *judgements);
    for (int first = 0; first < count && status == MF_OK; first += size) {
        int batch = MF_MIN(size, count - first);
        for (int i = 0; i < batch; i++)
            cases[i] = mf_generate_numbered(target->registry, target,
                                            &(mf_gen_options){.ops = USUAL_OPS}, SEED, first + i);
        status = mf_check_batch(target, cases, batch, "", judgements, &pack, error);
        mf_failed_pack_free(&pack);
        for (int i = 0; i < batch; i++) {
            mf_judgement_free(&judgements[i]);
            mf_case_free(&cases[i]);
        }
    }
    free(cases);
    free(judgements);
    mf_close_target(target);
    printf("%f %f\n", mf_cpu_seconds(), mf_children_cpu_seconds());
    return status;
}

int main(int count, char **arguments) {
    mf_registry registry = {0};
    mf_register_all(&registry);
    mf_limits limits = mf_fuzzing_limits();
    mf_target target = {&registry, &limits, .timeout = 30};
    mf_error error = {.message = "expected generate COUNT, evaluate FILE or search TARGET COUNT"};
    int cases = (int)strtol(arguments[count - 1], NULL, 10);
    mf_status status = MF_INVALID;
    if (count == 3 && mf_streq(arguments[1], "generate")) {
        time_generation(&registry, cases);
        return 0;
    }
    if (count == 3 && mf_streq(arguments[1], "evaluate"))
        status = time_evaluation(&target, arguments[2], &error);
    else if (count == 4 && mf_streq(arguments[1], "search"))
        status = time_search(&target, arguments[2], cases, &error);
    if (status != MF_OK)
        fprintf(stderr, "error: %s\n", error.message);
    return status == MF_OK ? 0 : 2;
}
