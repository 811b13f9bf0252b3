/* Runs cases on a target and judges what comes back. Inputs that have no envelope are never sent,
 * so a target is not blamed for a loop that does not end. */
#ifndef MF_ORACLES_RUN_CHECK_H
#define MF_ORACLES_RUN_CHECK_H

#include "oracles/run/target.h"

/* Overwrites `judgement`, which the caller frees whatever the outcome. */
mf_status mf_check(mf_target *target, const mf_case *test, const char *options,
                   mf_judgement *judgement, mf_error *error);

/* The same with the target's defaults, then the case's own "options" note if it was made for this
 * target, then the other options that the target lists. It keeps the worst judgement, and gives the
 * options of that, which the caller frees. */
mf_status mf_check_thoroughly(mf_target *target, const mf_case *test, mf_judgement *judgement,
                              char **options, mf_error *error);

/* What `baseline` makes of a case that fails on `target` under `options`. */
mf_status mf_check_baseline(mf_target *baseline, const mf_target *target, const mf_case *test,
                            const char *options, mf_judgement *judgement, mf_error *error);

/* The two halves of mf_check. Only a variant that is interpreted has effects to compare. */
mf_status mf_expect_on(const mf_target *target, const mf_case *test, mf_expectation *expectation,
                       mf_error *error);
mf_status mf_check_expected(mf_target *target, const mf_case *test,
                            const mf_expectation *expectation, const char *options,
                            mf_judgement *judgement, mf_error *error);
/* Judges the modules of an outcome. The case is `entry` and the ops from `first` to `last`. */
void mf_judge_stages(const mf_target *target, const mf_op *entry, const mf_op *first,
                     const mf_op *last, const mf_expectation *expectation,
                     const mf_outcome *outcome, mf_judgement *judgement);

/* How long to wait for a run whose timeout would not be a finding, such as that of a pack or of a
 * reducer's candidate. `usual` is the seconds that such a run takes, or 0 if that is not known. */
double mf_patience(const mf_target *target, double usual);

#endif
