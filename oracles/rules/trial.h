/* What the two ways of building programs for a rule share. */
#ifndef MF_ORACLES_RULES_TRIAL_H
#define MF_ORACLES_RULES_TRIAL_H

#include "base/choice.h"
#include "eval/case.h"
#include "oracles/rules/check.h"

/* The check of one case of a rule. */
typedef struct {
    const mf_registry *registry;
    const mf_rule_case *rule;
    mf_rule_report *report;
    mf_choices choices;
    mf_limits limits;
    bool fired;
    bool sampled; /* some program or value that it admits was left out */
    mf_error
        declined; /* why the result could not replace a match, the last time that it could not */
} mf_trial;

/* A function, and what the rule makes of it. Set `before` and zero the rest. */
typedef struct {
    mf_op *before, *after;
} mf_sides;

/* Applies the rule to `root` in a copy of its module, which takes the place of any earlier copy.
 * Returns whether it fired. */
bool mf_rewrite_sides(mf_trial *trial, mf_sides *sides, mf_op *root);
/* Frees both modules. */
void mf_sides_free(mf_sides *sides);

typedef enum { MF_SIDES_AGREE, MF_SIDES_UNDEFINED, MF_SIDES_DIFFER } mf_comparison;

/* Where the original is undefined, anything refines it. A difference becomes the report's
 * counterexample unless that is smaller. */
mf_comparison mf_compare_sides(mf_trial *trial, const mf_sides *sides, const mf_tensors *inputs);
/* Refutes the rule unless the module that it made is valid. */
bool mf_verify_sides(mf_trial *trial, const mf_sides *sides);

/* Gives the hole's name this term, if it binds one. `hole` may be NULL. */
void mf_bind_hole(mf_datum *names, const mf_hole *hole, mf_datum term);

/* For a match of elementwise ops: tries each choice of types, narrowest first. */
bool mf_is_elementwise_rule(const mf_rule_case *rule);
void mf_try_elementwise(mf_trial *trial);
/* For any match: has the generator make its ops, and bends them to fit. */
void mf_try_generated(mf_trial *trial, int attempts, int enough);

#endif
