/* Finds out what a compiler takes, by trying each type, shape and op on it. */
#ifndef MF_FUZZ_PROBE_PROBE_H
#define MF_FUZZ_PROBE_PROBE_H

#include "gen/profile.h"
#include "oracles/run/target.h"

/* The caller sets the first four fields and zeroes the rest. */
typedef struct {
    mf_target *target;
    const mf_dialect *dialect;
    void (*report)(const char *stage); /* of each type, shape or op as it is begun; or NULL */

    mf_profile *profile;
    mf_strings remarks;   /* one line for each thing that was left out, with the reason */
    int runs;             /* of the compiler */
    int sampled, refused; /* of ordinary cases that keep to the finished profile */
} mf_probe;

/* Gives MF_UNSUPPORTED if the target takes nothing. Free the probe whatever the outcome. */
mf_status mf_run_probe(mf_probe *probe, mf_error *error);
void mf_probe_free(mf_probe *probe);

/* What the stages share. */
typedef struct {
    mf_verdict verdict;
    char *reason; /* NULL if the target gave results */
} mf_reply;

/* Runs the cases as one. The caller frees the reason. */
mf_status mf_probe_with(mf_probe *probe, const mf_case *cases, int count, mf_reply *reply,
                        mf_error *error);
/* If the reply is a refusal, has the profile know others that are worded like it. */
void mf_learn_refusal(mf_profile *profile, const mf_reply *reply);
/* The same, with a remark that `what` is left out. */
void mf_leave_out(mf_probe *probe, const char *what, const mf_reply *reply);
/* shapes.c sets the profile's types, ranks and sizes; ops.c then its ops. */
mf_status mf_probe_shapes(mf_probe *probe, mf_error *error);
mf_status mf_probe_ops(mf_probe *probe, mf_error *error);

#endif
