#include "fuzz/harness/entry.h"

#include "base/interrupt.h"
#include "dialect/all.h"
#include "format/case_file.h"
#include "fuzz/corpus/breed.h"
#include "oracles/engines/all.h"
#include "oracles/run/check.h"

enum { CASE_TIMEOUT = 30, FRESH_OPS = 16, NEW_OPTIONS_PERCENT = 15, TRIES_TO_FIT = 3 };

mf_status mf_fuzzer_open(mf_fuzzer *fuzzer, const char *target, mf_error *error) {
    *fuzzer = (mf_fuzzer){.limits = mf_fuzzing_limits(),
                          .target = {&fuzzer->registry, &fuzzer->limits, CASE_TIMEOUT}};
    mf_normalise_process();
    mf_register_all(&fuzzer->registry);
    const char *shared = getenv(MF_DICTIONARY_VARIABLE);
    MF_TRY(mf_open_dictionary(&fuzzer->dictionary, shared ? (int)strtol(shared, NULL, 10) : -1,
                              error));
    fuzzer->target.onlooker = &fuzzer->dictionary.onlooker;
    target = target ? target : getenv("MISFOLD_TARGET");
    if (!target || !*target)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "set MISFOLD_TARGET to a target; 'misfold targets' lists them");
    return mf_open_target(&fuzzer->target, target, error);
}

void mf_fuzzer_close(mf_fuzzer *fuzzer) {
    mf_close_target(&fuzzer->target);
    mf_registry_free(&fuzzer->registry);
    mf_close_dictionary(&fuzzer->dictionary);
    free(fuzzer->features.items);
}

/* Free the case whatever the outcome. */
static bool load(const mf_fuzzer *fuzzer, mf_span bytes, mf_case *test) {
    mf_buffer text = {0};
    *test = (mf_case){0};
    if (bytes.length)
        mf_append_bytes(&text, bytes.start, bytes.length);
    bool loaded = bytes.length && mf_load_case(&fuzzer->registry, mf_buffer_span(&text),
                                               &fuzzer->limits, test, &(mf_error){0}) == MF_OK;
    mf_buffer_free(&text);
    return loaded;
}

static bool load_parent(const mf_fuzzer *fuzzer, mf_span bytes, mf_case *test) {
    return load(fuzzer, bytes, test) && mf_adopt(&fuzzer->target, test);
}

mf_status mf_fuzzer_check(mf_fuzzer *fuzzer, mf_span bytes, mf_buffer *report, mf_error *error) {
    mf_case test;
    mf_judgement judgement = {.verdict = MF_VERDICT_UNSUPPORTED};
    mf_status status = MF_OK;
    fuzzer->features.count = 0;
    MF_EACH (i, fuzzer->target.counters.all)
        fuzzer->target.counters.all.items[i]->count = 0;
    if (load(fuzzer, bytes, &test) && test.inputs.count)
        status = mf_check(&fuzzer->target, &test, mf_options_of(&fuzzer->target, &test), &judgement,
                          error);
    if (status == MF_OK && mf_is_finding(judgement.verdict))
        mf_appendf(report, "%s on %s: %s\n", mf_verdict_name(judgement.verdict),
                   fuzzer->target.name, judgement.reason);
    /* A case that cannot be judged is worth nothing, whatever it has. */
    bool judged = status == MF_OK && judgement.verdict == MF_VERDICT_AGREE;
    mf_learn_from_run(&fuzzer->dictionary, judged ? bytes : (mf_span){0}, &fuzzer->features);
    if (judged) {
        mf_list_features(test.module, &fuzzer->features);
        mf_list_fired(&fuzzer->target, test.module, mf_options_of(&fuzzer->target, &test),
                      &judgement, &fuzzer->features);
    }
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    return status == MF_MISSING || status == MF_SYSTEM ? status : MF_OK;
}

/* Frees the case. */
static void write_child(mf_case *test, const char *options, size_t room, mf_buffer *child) {
    if (*options)
        mf_add_note(test, "options", options);
    mf_append_case(child, test);
    if (child->length > room)
        mf_buffer_free(child);
    mf_case_free(test);
}

/* A fuzzer that minimises leaves too little room for anything but a smaller case. */
static void write_smaller(const mf_fuzzer *fuzzer, const mf_case *parent, size_t room,
                          mf_choices *choices, mf_buffer *child) {
    mf_case mutant;
    for (int tries = 0; tries < TRIES_TO_FIT && !child->length &&
                        mf_breed_smaller(&fuzzer->target, parent, choices, &mutant);
         tries++)
        write_child(&mutant, mf_options_of(&fuzzer->target, parent), room, child);
}

static void write_pursuit(mf_fuzzer *fuzzer, size_t room, mf_choices *choices, mf_buffer *child) {
    mf_span text;
    const mf_approach *approach = mf_choose_lead(&fuzzer->dictionary, choices, &text);
    mf_case lead = {0}, mutant;
    if (approach && load_parent(fuzzer, text, &lead) &&
        mf_breed_towards(&fuzzer->target, &lead, approach, choices, &mutant))
        write_child(&mutant, mf_options_of(&fuzzer->target, &lead), room, child);
    mf_case_free(&lead);
}

void mf_fuzzer_mutate(mf_fuzzer *fuzzer, mf_span parent, mf_span donor, size_t room, uint64_t seed,
                      mf_buffer *child) {
    const mf_target *target = &fuzzer->target;
    mf_choices choices = mf_choices_from_seed(seed, 0);
    /* A fuzzer that minimises leaves little room, and wants a part of the parent. */
    if (room > parent.length && MF_CHANCE(&choices, "mutate.from_dictionary", 80))
        write_pursuit(fuzzer, room, &choices, child);
    if (child->length)
        return;
    mf_case first, second;
    bool has_parent = load_parent(fuzzer, parent, &first),
         has_donor = load_parent(fuzzer, donor, &second);
    mf_buffer options = {0};
    if (has_parent && !mf_chance(&choices, NEW_OPTIONS_PERCENT))
        mf_append(&options, mf_options_of(&fuzzer->target, &first));
    else if (target->def->choose_options)
        target->def->choose_options(target, (mf_batch){&first, has_parent}, &choices, &options);
    mf_case mutant = mf_breed(target, &(mf_gen_options){.ops = FRESH_OPS},
                              has_parent ? &first : NULL, has_donor ? &second : NULL, &choices);
    write_child(&mutant, mf_buffer_text(&options), room, child);
    if (has_parent)
        write_smaller(fuzzer, &first, room, &choices, child);
    mf_buffer_free(&options);
    mf_case_free(&first);
    mf_case_free(&second);
}

void mf_fuzzer_trim(mf_fuzzer *fuzzer, mf_span parent, uint64_t seed, mf_buffer *child) {
    mf_choices choices = mf_choices_from_seed(seed, 0);
    mf_case test;
    if (load_parent(fuzzer, parent, &test))
        write_smaller(fuzzer, &test, parent.length - 1, &choices, child);
    mf_case_free(&test);
}
