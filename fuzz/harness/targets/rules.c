/* The rule parser. Rules that parse are applied to generated programs, which must stay valid. */
#include "fuzz/harness/callbacks.h"
#include "gen/generator.h"
#include "ir/verify.h"
#include "rewrite/driver.h"

#include <stdio.h>

static void apply(const mf_rules *rules, const mf_limits *limits, uint64_t seed) {
    const mf_registry *registry = rules->registry;
    MF_EACH (i, registry->dialects) {
        mf_gen_options options = {registry->dialects.items[i], MF_STRICT, .ops = 12};
        if (!options.dialect->gen)
            continue;
        mf_choices choices = mf_choices_from_seed(seed, 0);
        mf_case test = mf_generate(registry, &options, &choices);
        mf_error error;
        mf_pass_run run = {test.module, limits, &error, "", .rewriter = &(mf_rewriter){rules}};
        if (mf_apply_rules_pass.run(&run) == MF_OK && mf_verify(test.module, &error) != MF_OK) {
            fprintf(stderr, "the rules left an invalid module: %s\n", error.message);
            abort();
        }
        mf_case_free(&test);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const mf_registry *registry = mf_fuzz_registry();
    mf_limits limits = mf_fuzzing_limits();
    mf_rules rules = {registry};
    mf_buffer text = {0};
    mf_error error;
    mf_append_bytes(&text, bytes, length);
    if (mf_add_rules(&rules, "input", mf_buffer_span(&text), &limits, &error) == MF_OK &&
        rules.cases.count)
        apply(&rules, &limits, mf_hash(bytes, length, 0));
    mf_rules_free(&rules);
    mf_buffer_free(&text);
    return 0;
}
