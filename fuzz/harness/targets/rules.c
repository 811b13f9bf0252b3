/* The rule parser. Rules that parse are applied to generated programs, and patterns are
 * planted in them. They must stay valid. */
#include "fuzz/harness/callbacks.h"
#include "gen/generator.h"
#include "ir/verify.h"
#include "rewrite/driver.h"
#include "rewrite/pattern.h"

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

static void plant(const mf_registry *registry, mf_span text, const mf_limits *limits) {
    mf_profile *none = mf_profile_new();
    mf_patterns *patterns = mf_patterns_new(registry, none);
    mf_error error;
    bool read = mf_add_patterns(patterns, "input", text, true, limits, &error) == MF_OK;
    for (int i = 0; read && i < patterns->lists.count; i++) {
        mf_gen_options options = {patterns->lists.items[i].dialect, MF_STRICT, .ops = 16,
                                  .planter = &patterns->planter};
        if (!patterns->lists.items[i].users.count)
            continue;
        mf_choices choices = mf_choices_from_seed(mf_hash(text.start, text.length, 0), 0);
        mf_case test = mf_generate(registry, &options, &choices);
        if (mf_verify(test.module, &error) != MF_OK) {
            fprintf(stderr, "the patterns gave an invalid module: %s\n", error.message);
            abort();
        }
        mf_case_free(&test);
    }
    mf_patterns_free(patterns);
    mf_profile_free(none);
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
    plant(registry, mf_buffer_span(&text), &limits);
    mf_buffer_free(&text);
    return 0;
}
