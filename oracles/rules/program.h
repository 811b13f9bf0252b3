/* A match of elementwise ops, built as a function of its names. What the match leaves open, its
 * constants and attributes, are settings that can be changed in place. */
#ifndef MF_ORACLES_RULES_PROGRAM_H
#define MF_ORACLES_RULES_PROGRAM_H

#include "oracles/rules/trial.h"
#include "oracles/rules/typing.h"

enum { MF_MOST_SETTINGS = 2 * MF_MOST_NODES };

typedef struct {
    mf_sides sides;
    const mf_rule_case *rule;
    mf_value *values[MF_MOST_NODES]; /* by node */
    /* The type of each setting. An attribute's is unsigned, and just wide enough. */
    mf_element settings[MF_MOST_SETTINGS];
    int setting_count;
} mf_program;

/* Every value has `shape`, or is as small as can be if that is NULL. Returns false if the types are
 * not valid. Free the sides whatever the outcome. */
bool mf_build_program(mf_program *program, const mf_trial *trial, const mf_element *elements,
                      const mf_dims *shape);
/* Applies the settings and then the rule. Returns whether that fired. */
bool mf_rewrite_program(mf_program *program, mf_trial *trial, const mf_scalar *settings);

#endif
