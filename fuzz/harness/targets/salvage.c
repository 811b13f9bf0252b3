/* The reader of lit tests, and runs that leave a trace. Whatever a function does, with memory and
 * with the outside world, it must be judged a correct transformation of itself. */
#include "format/salvage.h"
#include "fuzz/harness/callbacks.h"
#include "oracles/run/refinement.h"
#include "oracles/run/trials.h"

#include <stdio.h>

static void check_against_itself(const mf_op *function, const mf_limits *limits) {
    mf_trials trials = mf_plan_trials(function, 0);
    mf_tensors inputs = {0};
    mf_answer answer = {{MF_VERDICT_AGREE}};
    mf_question question = {function, function, MF_STRICT, limits, 0, &inputs, .only_given = true};
    if (mf_sampled_inputs(&trials, 0, limits, &inputs, &(mf_error){0}) == MF_OK &&
        mf_check_refinement(&question, &answer, &(mf_error){0}) == MF_OK &&
        answer.judgement.verdict == MF_VERDICT_MISCOMPILE) {
        fprintf(stderr, "@%s: %s\n", mf_symbol_name(function), answer.judgement.reason);
        abort();
    }
    mf_answer_free(&answer);
    mf_tensors_free(&inputs);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const mf_registry *registry = mf_fuzz_registry();
    mf_limits limits = mf_fuzzing_limits();
    mf_buffer text = {0};
    mf_append_bytes(&text, bytes, length);
    mf_case test;
    mf_omissions omissions = {0};
    if (mf_salvage_case(registry, mf_buffer_span(&text), 1, &limits, &test, &omissions,
                        &(mf_error){0}) == MF_OK)
        MF_WALK (op, test.module->root)
            if (mf_has_trait(op, MF_FUNCTION) && mf_has_body(op))
                check_against_itself(op, &limits);
    mf_omissions_free(&omissions);
    mf_case_free(&test);
    mf_buffer_free(&text);
    return 0;
}
