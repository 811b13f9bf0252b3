#include "fuzz/entry.h"

#include "dialect/all.h"
#include "format/case_file.h"
#include "fuzz/batch.h"
#include "gen/mutator.h"
#include "oracles/check.h"

enum { CASE_TIMEOUT = 30, FRESH_OPS = 8, FRESH_PERCENT = 2, MOST_OPS = 80 };

mf_status mf_fuzzer_open(mf_fuzzer *fuzzer, const char *target, mf_error *error) {
    *fuzzer = (mf_fuzzer){.limits = mf_fuzzing_limits(),
                          .target = {&fuzzer->registry, &fuzzer->limits, CASE_TIMEOUT}};
    mf_register_all(&fuzzer->registry);
    return mf_open_target(&fuzzer->target, target, error);
}

void mf_fuzzer_close(mf_fuzzer *fuzzer) {
    mf_close_target(&fuzzer->target);
    mf_registry_free(&fuzzer->registry);
}

/* Free the case whatever the outcome. */
static bool load(const mf_fuzzer *fuzzer, mf_span bytes, mf_case *test) {
    mf_buffer text = {0};
    mf_append_bytes(&text, bytes.start, bytes.length);
    bool loaded = mf_load_case(&fuzzer->registry, mf_buffer_span(&text), &fuzzer->limits, test,
                               &(mf_error){0}) == MF_OK &&
                  test->inputs.count;
    mf_buffer_free(&text);
    return loaded;
}

bool mf_fuzzer_check(mf_fuzzer *fuzzer, mf_span bytes, mf_buffer *report) {
    mf_case test;
    mf_judgement judgement = {0};
    bool found = load(fuzzer, bytes, &test) &&
                 mf_check(&fuzzer->target, &test, "", &judgement, &(mf_error){0}) == MF_OK &&
                 mf_is_finding(judgement.verdict);
    if (found)
        mf_appendf(report, "%s on %s: %s\n", mf_verdict_name(judgement.verdict),
                   fuzzer->target.name, judgement.reason);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    return found;
}

/* New ops are made in the dialect that the case is written in. */
static const mf_dialect *dialect_of(const mf_case *test) {
    MF_WALK (op, test->module->root)
        if (op->kind && op->kind->dialect->gen)
            return op->kind->dialect;
    return NULL;
}

size_t mf_fuzzer_mutate(mf_fuzzer *fuzzer, uint8_t *bytes, size_t size, size_t room,
                        uint64_t seed) {
    mf_choices choices = mf_choices_from_seed(seed, 0);
    mf_case original, mutant;
    bool usable = load(fuzzer, (mf_span){(const char *)bytes, size}, &original) &&
                  mf_count_ops(original.module->root) < MOST_OPS;
    mf_gen_options wanted = {.dialect = usable ? dialect_of(&original) : NULL, .ops = FRESH_OPS};
    mf_gen_options options =
        mf_options_for(&fuzzer->registry, &fuzzer->target, &wanted, mf_choose(&choices, 1 << 16));
    if (!usable || mf_chance(&choices, FRESH_PERCENT) ||
        !mf_mutate(&original, &options, &choices, &mutant))
        mutant = mf_generate(&fuzzer->registry, &options, &choices);

    /* A seed's other notes tell of results that the mutant need not have. */
    mf_clear_notes(&mutant);
    mf_add_note(&mutant, "target", fuzzer->target.name);
    mf_add_note(&mutant, "entry", mf_symbol_name(mutant.entry));
    mf_buffer text = {0};
    mf_append_case(&text, &mutant);
    if (text.length <= room) {
        memcpy(bytes, text.bytes, text.length);
        size = text.length;
    }
    mf_buffer_free(&text);
    mf_case_free(&mutant);
    mf_case_free(&original);
    return size;
}
