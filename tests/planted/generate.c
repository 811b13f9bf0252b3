/* Generation alone, as in a hunt of `misfold fuzz`, on the planted target. Its argument is a seed,
 * and it runs until it is interrupted. */
#include "fuzz/corpus/cases.h"
#include "fuzz/harness/callbacks.h"
#include "oracles/run/check.h"

#include <stdio.h>

enum { USUAL_OPS = 20 };

int main(int count, char **arguments) {
    static mf_fuzzer fuzzer;
    mf_target *target = &fuzzer.target;
    mf_error error = {.message = "expected a seed"};
    mf_status status = count == 2 ? mf_open_fuzz_target(&fuzzer, &error) : MF_INVALID;
    uint64_t seed = count == 2 ? strtoull(arguments[1], NULL, 10) : 0;
    for (int64_t number = 0; status == MF_OK; number++) {
        mf_case test = mf_generate_numbered(&fuzzer.registry, target,
                                            &(mf_gen_options){.ops = USUAL_OPS}, seed, number);
        mf_choices choices = mf_choices_from_seed(~seed, (uint64_t)number);
        mf_buffer options = {0};
        if (target->def->choose_options)
            target->def->choose_options(target, (mf_batch){0}, &choices, &options);
        mf_judgement judgement;
        status = mf_check(target, &test, mf_buffer_text(&options), &judgement, &error);
        mf_judgement_free(&judgement);
        mf_buffer_free(&options);
        mf_case_free(&test);
    }
    fprintf(stderr, "error: %s\n", error.message);
    return 2;
}
