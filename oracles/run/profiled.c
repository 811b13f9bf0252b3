#include "oracles/run/profiled.h"

/* A copy of the target's definition, with three of its functions wrapped. */
typedef struct {
    mf_target_def def;
    const mf_target_def *inner;
    const mf_profile *profile;
} wrapper;

static const wrapper *wrapper_of(const mf_target *target) {
    return (const wrapper *)target->def;
}

static bool accepts(const mf_target *target, const mf_op *op) {
    const wrapper *own = wrapper_of(target);
    return mf_profile_takes(own->profile, op) &&
           (!own->inner->accepts || own->inner->accepts(target, op));
}

static mf_status run(mf_target *target, const mf_case *test, const char *options,
                     mf_outcome *outcome, mf_error *error) {
    const wrapper *own = wrapper_of(target);
    MF_TRY(own->inner->run(target, test, options, outcome, error));
    if (outcome->failure == MF_VERDICT_CRASH && mf_is_refusal(own->profile, outcome->message))
        outcome->failure = MF_VERDICT_UNSUPPORTED;
    return MF_OK;
}

static void close_wrapped(mf_target *target) {
    wrapper *own = (wrapper *)target->def;
    target->def = own->inner;
    free(own);
    if (target->def->close)
        target->def->close(target);
}

void mf_hold_to_profile(mf_target *target, const mf_profile *profile) {
    if (!profile)
        return;
    wrapper *own = mf_alloc(1, sizeof *own);
    *own = (wrapper){*target->def, target->def, profile};
    own->def.accepts = accepts;
    own->def.run = run;
    own->def.close = close_wrapped;
    target->def = &own->def;
    if (profile->latitude != MF_NOMINAL)
        target->latitude = profile->latitude;
}

const mf_profile *mf_profile_of(const mf_target *target) {
    return target->def->run == run ? wrapper_of(target)->profile : NULL;
}
