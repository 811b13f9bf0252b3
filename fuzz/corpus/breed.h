/* How a search gets its next case from those that it has kept. */
#ifndef MF_FUZZ_CORPUS_BREED_H
#define MF_FUZZ_CORPUS_BREED_H

#include "oracles/run/target.h"
#include "rewrite/approach.h"

/* Whether a case can be a parent: the target takes its dialect, and it has a set of inputs. If it
 * came without one it gets one, which is the same every time. */
bool mf_adopt(const mf_target *target, mf_case *test);

/* The options in the case's notes if it was made for this target, or else the defaults. */
const char *mf_options_of(const mf_target *target, const mf_case *test);
/* Replaces its notes by those that name the target and the entry. */
void mf_label_case(const mf_target *target, mf_case *test);

/* A mutant of `parent`, or its crossing with `donor` if that is not NULL. Without a parent, and now
 * and then with one, it is a generated case. It is labelled. `wanted` is
 * as for mf_options_for. */
mf_case mf_breed(const mf_target *target, const mf_gen_options *wanted, const mf_case *parent,
                 const mf_case *donor, mf_choices *choices);
/* Sets `mutant` to one that pursues a rule's approach in `parent`, or returns false. */
bool mf_breed_towards(const mf_target *target, const mf_case *parent, const mf_approach *approach,
                      mf_choices *choices, mf_case *mutant);
/* Sets `mutant` to a case with fewer ops than `parent`, or returns false. */
bool mf_breed_smaller(const mf_target *target, const mf_case *parent, mf_choices *choices,
                      mf_case *mutant);

#endif
