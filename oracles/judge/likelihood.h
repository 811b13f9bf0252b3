/* The part of a judgement that comes from the likely band: `suspect`, and the resolution. */
#ifndef MF_ORACLES_JUDGE_LIKELIHOOD_H
#define MF_ORACLES_JUDGE_LIKELIHOOD_H

#include "oracles/judge/judge.h"

/* Whether an error of an eighth would show at this resolution. */
static inline bool mf_is_resolved(double resolution) {
    return resolution <= 0.125;
}

/* With no label. The tensors have one type. */
mf_point mf_measure(const mf_band *band, int result, const mf_tensor *expected,
                    const mf_tensor *observed);
/* Fills in the `results` of a miscompile from its evidence, with no band. */
void mf_measure_miscompile(mf_judgement *judgement);
/* Of the loosest result. Infinite if no results were held against a band. */
double mf_loosest_resolution(const mf_judgement *judgement);
/* After the last set. Under MF_BAND_ALWAYS, a case in which nothing is wrong agrees only if every
 * result is resolved. */
void mf_conclude(const mf_expectation *expectation, mf_judgement *judgement);
/* Holds results that the envelope permits against a band, and may find them suspect. */
void mf_judge_by_band(mf_band *band, const mf_band_subject *subject, const mf_tensors *observed,
                      const bool *skipped, mf_judgement *judgement);
/* The same for one of the expectation's sets, if its scrutiny asks for it. */
void mf_judge_likelihood(const mf_expectation *expectation, int index, const mf_tensors *observed,
                         mf_judgement *judgement);

#endif
