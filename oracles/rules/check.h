/* Tests a rewrite rule on its own: builds programs that it matches, and holds what they give after
 * the rewrite against what they may give before it, under the strict latitude. */
#ifndef MF_ORACLES_RULES_CHECK_H
#define MF_ORACLES_RULES_CHECK_H

#include "rewrite/rule.h"

typedef enum {
    MF_RULE_PROVED, /* on every value of every type that it admits */
    MF_RULE_HELD,
    MF_RULE_REFUTED,
    MF_RULE_NEVER_FIRED,
} mf_rule_result;

const char *mf_rule_result_name(mf_rule_result result);

typedef struct {
    mf_rule_result result;
    int64_t inputs;         /* on which both sides were compared */
    int typings, exhausted; /* for how many choices of types it fired; and had every value tried */
    char *reason;           /* one line, if it is refuted or some alternative never fires */
    char
        *counterexample; /* the smallest that was found: inputs, and the program before and after */
} mf_rule_report;

/* The same rule always gives the same report. */
mf_rule_report mf_check_rule(const mf_rules *rules, const mf_written_rule *rule);
void mf_rule_report_free(mf_rule_report *report);

#endif
