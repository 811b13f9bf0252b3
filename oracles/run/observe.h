/* What a target gives for a case and for the values inside it. */
#ifndef MF_ORACLES_RUN_OBSERVE_H
#define MF_ORACLES_RUN_OBSERVE_H

#include "oracles/judge/stepwise.h"
#include "oracles/run/target.h"

/* Runs the case, whose inputs must be known to end. Unless the outcome is a failure, it has results
 * for each set of inputs: if the target gives modules, those of the last. Free the outcome whatever
 * happens. */
mf_status mf_observe(mf_target *target, const mf_case *test, const char *options,
                     mf_outcome *outcome, mf_error *error);

/* mf_check_thoroughly, and then mf_judge_stepwise if the judgement calls for it. With `stepwise`,
 * it tries only the default options, and always goes on by steps. */
mf_status mf_check_in_depth(mf_target *target, const mf_case *test, bool stepwise,
                            mf_judgement *judgement, char **options, mf_steps *steps,
                            mf_error *error);

/* Finds the first op of the entry function whose result the target gets wrong, by having the
 * function return the results of its ops. NULL if no single result shows it. */
const mf_op *mf_first_wrong_op(mf_target *target, const mf_case *test, int set,
                               const char *options);
void mf_explain_first_wrong_op(mf_target *target, const mf_case *test, int set, const char *options,
                               mf_buffer *out);

/* Names what the module asks of a runtime, such as donation, that the target may not honour. */
void mf_explain_untested(const mf_target *target, const mf_case *test, mf_buffer *out);

#endif
