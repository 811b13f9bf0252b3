#include "oracles/run/target.h"

#include "format/profile_file.h"
#include "oracles/run/fork_server.h"
#include "oracles/run/lowering.h"
#include "rewrite/pattern.h"
#include "text/parser.h"

void mf_outcome_read(mf_outcome *outcome, const mf_target *target, const char *printer,
                     mf_span text) {
    mf_stage stage = {0};
    mf_error error;
    outcome->excused =
        mf_parse_module(target->registry, text, 1, target->limits, &stage.module, &error) != MF_OK;
    if (target->lowering && (outcome->excused || mf_has_unknown_ops(stage.module))) {
        mf_module_free(outcome->excused ? NULL : stage.module);
        outcome->excused = mf_lower_text(target, text, &stage.module, &error) != MF_OK;
    }
    if (outcome->excused)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "misfold cannot read what %s printed: %s",
                        printer, error.message);
    else
        mf_push(&outcome->stages, stage);
}

bool mf_names_target(const mf_target_def *def, const char *name) {
    return mf_span_is((mf_span){name, strcspn(name, "@:")}, def->name);
}

static const char *misuse(const mf_target *target, const mf_target_def *def) {
    if (target->build && (!*target->build || !def->engine))
        return "'@' must stand between a target that has an engine and a version or path of that, "
               "as in mlir-opt@19";
    if (def->argument == MF_NO_ARGUMENT && target->argument)
        return "the target takes no argument";
    if (def->argument == MF_COMMAND &&
        (!target->argument || !mf_trim(mf_span_of(target->argument)).length))
        return "the target needs a command after a colon";
    return NULL;
}

mf_status mf_start_target(mf_target *target, const mf_target_def *def, const char *name,
                          mf_error *error) {
    int kind = (int)strcspn(name, "@:"), head = (int)strcspn(name, ":");
    target->name = mf_format("%.*s%s", kind, name, name + head);
    target->build = kind < head ? mf_format("%.*s", head - kind - 1, name + kind + 1) : NULL;
    const char *colon = strchr(target->name, ':');
    target->argument = colon ? colon + 1 : NULL;
    target->latitude = def->latitude;
    /* A module that misfold interprets rounds as the original does. */
    target->scrutiny.band =
        def->engine && def->gives != MF_MODULES ? MF_BAND_IN_DOUBT : MF_BAND_NEVER;
    if (misuse(target, def))
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "in '%s', %s", name, misuse(target, def));
    char *text = mf_format("profile: %d\n%s", MF_PROFILE_FORMAT, def->profile);
    mf_status status =
        mf_parse_profile(target->registry, mf_span_of(text), &target->profile, error);
    free(text);
    MF_TRY(status);
    target->patterns = mf_patterns_new(target->registry, target->profile);
    mf_limits limits = mf_default_limits();
    if (def->patterns)
        MF_TRY(mf_add_patterns(target->patterns, def->name, mf_span_of(def->patterns), false,
                               &limits, error));
    target->def = def;
    target->stacks = mf_alloc(1, sizeof *target->stacks);
    target->version = def->engine ? NULL
                                  : mf_strdup(def->argument == MF_COMMAND ? target->argument
                                                                          : "misfold " MF_VERSION);
    return def->open ? def->open(target, error) : MF_OK;
}

void mf_set_version(mf_target *target, const char *version) {
    free(target->version);
    target->version = version ? mf_strdup(version) : NULL;
}

void mf_hold_to_profile(mf_target *target, const mf_profile *profile) {
    target->users_profile = profile;
    if (profile)
        target->profile->habits |= profile->habits;
    if (profile && profile->llvm)
        target->profile->llvm = profile->llvm;
    if (profile && profile->latitude != MF_NOMINAL)
        target->latitude = profile->latitude;
}

bool mf_target_accepts(const mf_target *target, const mf_op *op) {
    return mf_profile_takes(target->profile, op) && mf_profile_takes(target->users_profile, op) &&
           (!target->def->accepts || target->def->accepts(target, op));
}

mf_status mf_run_case(mf_target *target, const mf_case *test, const char *options,
                      mf_outcome *outcome, mf_error *error) {
    *outcome = (mf_outcome){.failure = MF_VERDICT_AGREE};
    /* Only its spelling changes, and stays so for the case's files. */
    if (target->profile->llvm)
        test->module->llvm = target->profile->llvm;
    MF_TRY(target->def->run(target, test, options, outcome, error));
    if (outcome->failure == MF_VERDICT_CRASH &&
        (mf_is_refusal(target->profile, outcome->message) ||
         mf_is_refusal(target->users_profile, outcome->message)))
        outcome->failure = MF_VERDICT_UNSUPPORTED;
    return MF_OK;
}

void mf_reset_target(mf_target *target, bool wholly) {
    if (target->server && wholly)
        mf_stop_fork_server(target->server);
    else if (target->server)
        target->server->afresh = true;
    if (target->def->reset)
        target->def->reset(target, wholly);
}

void mf_close_target(mf_target *target) {
    if (target->def && target->def->close)
        target->def->close(target);
    free(target->name);
    free(target->build);
    free(target->version);
    if (target->stacks)
        mf_arena_free(&target->stacks->arena);
    free(target->stacks);
    if (target->server)
        mf_stop_fork_server(target->server);
    free(target->server);
    free(target->aimed_dialects.items);
    mf_profile_free(target->profile);
    mf_patterns_free(target->patterns);
    mf_counters_free(&target->hung_in);
    mf_counters_free(&target->counters);
    *target = (mf_target){target->registry, target->limits, target->timeout};
}

/* Where there is no argument, options may stand in for one, and would override another's. */
bool mf_takes_options_of(const mf_target *target, const char *name) {
    return mf_names_target(target->def, name) && (!target->argument || strchr(name, ':'));
}
