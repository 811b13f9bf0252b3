/* Values for a rule's constants and inputs: all of them where there are few, and otherwise
 * boundaries, random ones, and ones near those that the rule mentions. */
#ifndef MF_ORACLES_RUN_SAMPLES_H
#define MF_ORACLES_RUN_SAMPLES_H

#include "base/choice.h"
#include "rewrite/rule.h"

enum { MF_MOST_HINTS = 2 * MF_MOST_NODES };

/* Numbers that the outcome may hinge on. A zeroed list is empty. */
typedef struct {
    mf_datum items[MF_MOST_HINTS];
    int count;
} mf_hints;

/* Does nothing to a full list. */
void mf_add_hint(mf_hints *hints, mf_datum number);
/* Adds the numbers in a rule's match and condition. */
void mf_add_rule_hints(mf_hints *hints, const mf_rule_case *rule);

/* Every value of an integer or float type has a number below 2^bits, small integers first. */
mf_scalar mf_nth_value(mf_element element, uint64_t number);
/* The values that go wrong most often, the plainest first. */
enum { MF_LANDMARKS = 8 };
mf_scalar mf_landmark(mf_element element, int number);
mf_scalar mf_sample(mf_choices *choices, mf_element element, const mf_hints *hints);

#endif
