/* Patterns: the left sides of rules, which the generator plants in a case and most often breaks in
 * one way. docs/patterns.md describes them.
 *
 * A set owns its patterns, and borrows the registry. It is not changed by planting. */
#ifndef MF_REWRITE_PATTERN_H
#define MF_REWRITE_PATTERN_H

#include "gen/generator.h"
#include "rewrite/rule.h"

/* One of the terms that && joins in a condition. */
typedef struct {
    const mf_expr *expr;
    uint32_t names; /* a bit for each that it uses */
} mf_clause;

/* One choice among the alternatives of what a file has as one pattern. */
typedef struct {
    const mf_rule_case *rule;
    MF_ARRAY(mf_clause) clauses;
    int weight; /* its share of the written pattern's */
} mf_pattern;

/* Those that suit programs in one dialect. */
typedef struct {
    const mf_dialect *dialect;
    MF_ARRAY(const mf_pattern *) shipped, users;
} mf_pattern_list;

typedef struct mf_patterns {
    mf_planter planter; /* for mf_gen_options */
    mf_rules rules;
    MF_ARRAY(mf_pattern_list) lists;
} mf_patterns;

/* With the patterns of each dialect that the profile has, or of all if it is NULL or takes any. */
mf_patterns *mf_patterns_new(const mf_registry *registry, const mf_profile *profile);
void mf_patterns_free(mf_patterns *patterns); /* takes NULL too */
/* As mf_add_rules. A user's patterns are planted more often than all the others together. */
mf_status mf_add_patterns(mf_patterns *patterns, const char *file, mf_span text, bool users,
                          const mf_limits *limits, mf_error *error);
/* NULL if the set, which may itself be NULL, has none for the dialect. */
const mf_planter *mf_planter_for(const mf_patterns *patterns, const mf_dialect *dialect);
/* Whether some tries plant the pattern unbroken, in a case with these options. */
bool mf_can_plant(const mf_pattern *pattern, const mf_registry *registry,
                  const mf_gen_options *options);

/* plant.c. Adds the pattern, or a near miss of it. Returns its last op, or NULL if it made nothing.
 */
mf_op *mf_plant(mf_gen *gen, const mf_pattern *pattern, bool broken);
uint32_t mf_names_in(const mf_expr *expr);

#endif
