/* Applies rules to a module until none matches. */
#ifndef MF_REWRITE_DRIVER_H
#define MF_REWRITE_DRIVER_H

#include "base/counters.h"
#include "rewrite/pass.h"
#include "rewrite/rule.h"

/* Both lists have an entry for each written rule. All but `rules` may be NULL. */
typedef struct mf_rewriter {
    const mf_rules *rules;
    const bool *disabled;
    mf_counter *const *fired;
    struct mf_onlooker *onlooker; /* see rewrite/approach.h */
} mf_rewriter;

/* These use the run's rewriter, or without one the built-in rules. Rules that go on rewriting each
 * other's results fail the pass, and are named. */
extern const mf_pass mf_apply_rules_pass, mf_canonicalize_pass;

#endif
