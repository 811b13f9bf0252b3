#include "oracles/engines/command/command.h"

#include "oracles/run/repro_script.h"

extern const char mf_command_engine_py[];

mf_command mf_user_command(const mf_target *target, const char *const *arguments) {
    /* Each job is a process already, and NumPy's idle threads would cost more than the case. */
    static const char *const environment[] = {"OPENBLAS_NUM_THREADS=1", NULL};
    return (mf_command){arguments, environment, target->limits->of[MF_LIMIT_FILE_SIZE]};
}

void mf_weigh_failure(const mf_target *target, const char *said, mf_outcome *outcome) {
    const mf_profile *profile = target->users_profile;
    if (profile &&
        (outcome->failure == MF_VERDICT_UNSUPPORTED || outcome->failure == MF_VERDICT_CRASH))
        outcome->failure = mf_is_refusal(profile, said) ? MF_VERDICT_UNSUPPORTED : MF_VERDICT_CRASH;
}

const char *mf_reproduce_with_command(const mf_target *target, const mf_evidence *evidence,
                                      const char *function, mf_buffer *script) {
    json_t *options = json_pack("{so sI}", "command", json_string_nocheck(target->argument),
                                "seconds", (json_int_t)fmin(ceil(target->timeout), INT32_MAX));
    return mf_write_repro(target, evidence, (mf_repro){mf_command_engine_py, function, options},
                          script);
}
