/* IREE has no switch for a single pass, so a failure is put down to flags and to a phase. */
#include "oracles/run/blame.h"
#include "oracles/engines/iree/iree.h"

static bool is_right_under(mf_target *target, const mf_evidence *evidence, const char *options) {
    return mf_verdict_under(target, evidence, options) == MF_VERDICT_AGREE;
}

/* All but the one that is `skipped`. The caller frees it. */
static char *joined(const mf_strings *flags, int skipped) {
    mf_buffer text = {0};
    mf_append(&text, "");
    MF_EACH (i, *flags)
        if (i != skipped)
            mf_appendf(&text, "%s ", flags->items[i]);
    return mf_buffer_take(&text);
}

static void drop_needless(mf_target *target, const mf_evidence *evidence, mf_strings *flags) {
    if (flags->count > 1 && mf_fails_under(target, evidence, ""))
        mf_strings_free(flags);
    for (int i = flags->count - 1; i >= 0; i--) {
        char *rest = joined(flags, i);
        if (mf_fails_under(target, evidence, rest)) {
            free(flags->items[i]);
            mf_remove(flags, i);
        }
        free(rest);
    }
}

static bool holds_with(bool (*test)(mf_target *, const mf_evidence *, const char *),
                       mf_target *target, const mf_evidence *evidence, const char *flags,
                       const char *more) {
    char *options = mf_format("%s%s", flags, more);
    bool holds = test(target, evidence, options);
    free(options);
    return holds;
}

/* The first phase that the compiler does not come through. */
static const char *failing_phase(mf_target *target, const mf_evidence *evidence,
                                 const char *flags) {
    static const char *const phases[] = {
        "input",  "global-optimization",       "dispatch-creation",  "flow",
        "stream", "executable-configurations", "executable-targets", "hal",
        "vm"};
    int low = 0, high = MF_COUNT(phases);
    while (low < high) {
        int middle = (low + high) / 2;
        char *stop = mf_format("--compile-to=%s", phases[middle]);
        if (holds_with(mf_fails_under, target, evidence, flags, stop))
            high = middle;
        else
            low = middle + 1;
        free(stop);
    }
    return low < MF_COUNT(phases) ? phases[low] : NULL;
}

/* misfold can interpret what the first phase leaves. After that, it asks whether constants that are
 * left to the run come out right, and whether the portable back end shares the fault. */
static const char *wrong_phase(mf_target *target, const mf_evidence *evidence, const char *flags) {
    if (holds_with(mf_fails_under, target, evidence, flags, MF_IREE_STOP_AT_INPUT))
        return "input";
    if (holds_with(is_right_under, target, evidence, flags, "opt-const-eval=false"))
        return "global-optimization";
    return holds_with(is_right_under, target, evidence, flags,
                      "hal-local-target-device-backends=vmvx")
               ? "executable-targets"
               : NULL;
}

void mf_iree_blame(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    mf_iree_split_flags(evidence->options, &blame->names);
    drop_needless(target, evidence, &blame->names);
    char *flags = joined(&blame->names, -1);
    const char *phase =
        (mf_is_wrong_result(evidence->judgement->verdict) ? wrong_phase
                                                          : failing_phase)(target, evidence, flags);
    if (phase)
        mf_push(&blame->names, mf_format("phase %s", phase));
    free(flags);
}
