#include "fuzz/corpus/breed.h"

#include "fuzz/corpus/cases.h"
#include "gen/mutator.h"

bool mf_adopt(const mf_target *target, mf_case *test) {
    mf_error error;
    mf_choices choices = mf_choices_from_seed(0, 0);
    mf_limits limits = mf_fuzzing_limits();
    mf_gen_options options = {.dialect = mf_dialect_of(test->module)};
    return mf_check_dialect(target, &options, &error) == MF_OK &&
           (test->inputs.count ||
            mf_choose_inputs(test, 1, &(mf_run_options){target->latitude, &limits}, &choices,
                             &error) == MF_OK);
}

const char *mf_options_of(const mf_target *target, const mf_case *test) {
    const char *made_for = mf_find_note(test, "target"), *options = mf_find_note(test, "options");
    return made_for && options && mf_streq(made_for, target->name) ? options : "";
}

void mf_label_case(const mf_target *target, mf_case *test) {
    mf_clear_notes(test);
    mf_add_note(test, "target", target->name);
    if (!mf_streq(mf_symbol_name(test->entry), "main"))
        mf_add_note(test, "entry", mf_symbol_name(test->entry));
}

static mf_gen_options options_for(const mf_target *target, mf_gen_options wanted,
                                  const mf_case *parent, mf_choices *choices) {
    wanted.dialect = parent ? mf_dialect_of(parent->module) : wanted.dialect;
    return mf_options_for(target->registry, target, &wanted, mf_choose(choices, 1 << 16));
}

mf_case mf_breed(const mf_target *target, const mf_gen_options *wanted, const mf_case *parent,
                 const mf_case *donor, mf_choices *choices) {
    parent = mf_chance(choices, MF_FRESH_PERCENT) ? NULL : parent;
    mf_gen_options options = options_for(target, *wanted, parent, choices);
    mf_case child;
    if (!parent || !mf_derive(parent, donor, &options, choices, &child))
        child = mf_generate(target->registry, &options, choices);
    mf_label_case(target, &child);
    return child;
}

bool mf_breed_towards(const mf_target *target, const mf_case *parent, const mf_approach *approach,
                      mf_choices *choices, mf_case *mutant) {
    mf_gen_options options = options_for(target, (mf_gen_options){0}, parent, choices);
    bool bred = mf_pursue(parent, approach, &options, choices, mutant);
    if (bred)
        mf_label_case(target, mutant);
    return bred;
}

bool mf_breed_smaller(const mf_target *target, const mf_case *parent, mf_choices *choices,
                      mf_case *mutant) {
    mf_gen_options options = options_for(target, (mf_gen_options){0}, parent, choices);
    bool shrunk = mf_shrink(parent, &options, choices, mutant);
    if (shrunk)
        mf_label_case(target, mutant);
    return shrunk;
}
