/* Measures the band's false alarms: `bench-suspects TARGET SEED COUNT` holds generated float cases
 * against it, as `diff` does, and prints each that is suspect as a case for `judge`. */
#include "dialect/all.h"
#include "format/case_file.h"
#include "fuzz/corpus/cases.h"
#include "oracles/engines/all.h"
#include "oracles/run/batch.h"

#include <stdio.h>

enum { BATCH = 32, OPS = 20 };

static void print_case(mf_case *test, const mf_target *target, const mf_judgement *judgement) {
    mf_buffer text = {0};
    mf_keep_only_inputs(test, judgement->set);
    mf_set_note(test, "target", target->name);
    mf_set_note(test, "why", judgement->reason);
    mf_set_value_notes(test, "observed", &judgement->observed, mf_signature(test->entry)->results);
    mf_append_case(&text, test);
    printf("%s// -----\n", text.bytes);
    fflush(stdout);
    mf_buffer_free(&text);
}

static mf_status check(mf_target *target, uint64_t seed, int first, int *verdicts,
                       mf_error *error) {
    mf_element floats[] = {
        MF_F32, MF_F64, {MF_KIND_FLOAT, 16, MF_FORMAT_F16}, {MF_KIND_FLOAT, 16, MF_FORMAT_BF16}};
    mf_gen_options options = {.latitude = target->latitude,
                              .ops = OPS,
                              .input_sets = 2,
                              .elements = {floats, MF_COUNT(floats)}};
    mf_case cases[BATCH];
    mf_judgement judgements[BATCH];
    mf_failed_pack pack;
    for (int i = 0; i < BATCH; i++)
        cases[i] = mf_generate_numbered(target->registry, target, &options, seed, first + i);
    mf_status status = mf_check_batch(target, cases, BATCH, "", judgements, &pack, error);
    for (int i = 0; i < BATCH; i++) {
        verdicts[judgements[i].verdict]++;
        if (judgements[i].verdict == MF_VERDICT_SUSPECT)
            print_case(&cases[i], target, &judgements[i]);
        mf_judgement_free(&judgements[i]);
        mf_case_free(&cases[i]);
    }
    mf_case_free(&pack.test);
    mf_judgement_free(&pack.judgement);
    return status;
}

int main(int count, char **arguments) {
    if (count != 4) {
        fputs("usage: bench-suspects TARGET SEED COUNT\n", stderr);
        return 2;
    }
    mf_registry registry = {0};
    mf_register_all(&registry);
    mf_limits limits = mf_fuzzing_limits();
    mf_target target = {&registry, &limits, .timeout = 30};
    mf_error error;
    mf_status status = mf_open_target(&target, arguments[1], &error);
    int verdicts[MF_VERDICT_COUNT + 1] = {0};
    target.scrutiny.band = MF_BAND_ALWAYS;
    for (int first = 0; status == MF_OK && first < strtol(arguments[3], NULL, 10); first += BATCH)
        status = check(&target, strtoull(arguments[2], NULL, 10), first, verdicts, &error);
    for (int verdict = 0; verdict < MF_VERDICT_COUNT; verdict++)
        fprintf(stderr, "%d %s\n", verdicts[verdict], mf_verdict_name(verdict));
    if (status != MF_OK)
        fprintf(stderr, "error: %s\n", error.message);
    mf_close_target(&target);
    mf_registry_free(&registry);
    return status != MF_OK ? 2 : verdicts[MF_VERDICT_SUSPECT] > 0;
}
