/* Runs cases on a target and judges what comes back. Inputs that have no envelope are never sent,
 * so a target is not blamed for a loop that does not end. */
#ifndef MF_ORACLES_CHECK_H
#define MF_ORACLES_CHECK_H

#include "oracles/target.h"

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
                            const char *options, mf_verdict *verdict, mf_error *error);

/* Like mf_check for several cases, packed into one module if that pays. A case that fails in the
 * pack is run again alone. If the pack fails and none of them does, the pack is itself a failing
 * case, and is left in `pack`, which is otherwise empty. */
mf_status mf_check_batch(mf_target *target, const mf_case *cases, int count, const char *options,
                         mf_judgement *judgements, mf_case *pack, mf_error *error);

#endif
