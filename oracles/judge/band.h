/* The likely band: where the results of a correct engine are to be expected, as against where they
 * could be at worst. It is estimated from shaken runs, so it proves nothing, and what lies far
 * outside it is only suspect. docs/envelope.md has the method. */
#ifndef MF_ORACLES_JUDGE_BAND_H
#define MF_ORACLES_JUDGE_BAND_H

#include "eval/interpreter.h"

/* Whatever can be run again: it appends its results, flat, and counts its work. */
typedef struct {
    mf_status (*run)(const void *context, mf_latitude latitude, mf_tensors *leaves, int64_t *work);
    const void *context;
} mf_repeatable;

/* How far one result's lanes strayed from their nominal values. */
typedef struct {
    double *squares, *farthest; /* NULL for a result that is exact; infinite for a lane unknown */
    bool in_steps;              /* its integers are quantised numbers */
} mf_deviations;

/* A zeroed band has had no run, and may be freed. */
typedef struct {
    MF_ARRAY(mf_deviations) spreads;
    int runs, loud_runs;
    int64_t work; /* of one run */
    bool failed;  /* a run could not be finished, so that the band says nothing */
} mf_band;

/* What a band is held against. */
typedef struct {
    mf_latitude latitude;
    const mf_tensors *expected; /* the envelope, whose nominal values are the band's centre */
    mf_repeatable program;
} mf_band_subject;

/* Where some results leave the band. */
typedef struct {
    int result; /* the first, or -1 */
    int64_t lane, lanes;
} mf_stray;

/* `observed` has the types of the expected results. The band gets the runs that it needs: a few to
 * accept, and many before it objects. Results whose `skipped` is set, unless that is NULL, pass. */
mf_stray mf_find_stray(mf_band *band, const mf_band_subject *subject, const mf_tensors *observed,
                       const bool *skipped);
/* The result with the band as its bounds. */
mf_tensor *mf_band_as_bounds(const mf_band *band, int result, const mf_tensor *expected);
/* The smallest error that the envelope or the band would show in a typical lane of a result,
 * against its typical size. Infinite if none would. `band` may be NULL. */
double mf_resolution_of(const mf_band *band, int result, const mf_tensor *expected);
/* Whether some lane is so far from its nominal value that a band could object. */
bool mf_is_far_from_nominal(const mf_tensor *expected, const mf_tensor *observed);
void mf_band_free(mf_band *band);

#endif
