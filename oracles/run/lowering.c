#include "oracles/run/lowering.h"

#include "oracles/run/filter.h"
#include "text/parser.h"
#include "text/printer.h"

static const mf_op *first_unknown(const mf_module *module) {
    MF_WALK (op, module->root)
        if (!op->kind)
            return op;
    return NULL;
}

bool mf_has_unknown_ops(const mf_module *module) {
    return first_unknown(module) != NULL;
}

/* An op that is left would count as an effect, and any rewrite of it as a miscompile. */
static mf_status read_lowered(const mf_target *target, mf_span text, mf_module **lowered,
                              mf_error *error) {
    if (mf_parse_module(target->registry, text, 1, target->limits, lowered, error) != MF_OK)
        return mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE,
                       "misfold cannot read what the lowering printed: %s", error->message);
    const mf_op *left = first_unknown(*lowered);
    if (!left)
        return MF_OK;
    mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE, "the lowering leaves '%s'", left->name);
    mf_module_free(*lowered);
    *lowered = NULL;
    return MF_UNSUPPORTED;
}

mf_status mf_lower_text(const mf_target *target, mf_span text, mf_module **lowered,
                        mf_error *error) {
    mf_process process = {0};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    *lowered = NULL;
    mf_status status = mf_run_filter(target, "the lowering", MF_WORDS("sh", "-c", target->lowering),
                                     text, &process, &outcome, error);
    if (status == MF_OK && outcome.failure != MF_VERDICT_AGREE)
        status = mf_fail(error, mf_command_was_missing(&process) ? MF_INVALID : MF_UNSUPPORTED,
                         MF_NOWHERE, "%s", outcome.message);
    else if (status == MF_OK)
        status = read_lowered(target, mf_buffer_span(&process.received), lowered, error);
    mf_outcome_free(&outcome);
    mf_process_free(&process);
    return status;
}

mf_status mf_lower_module(const mf_target *target, const mf_module *module, mf_module **lowered,
                          mf_error *error) {
    *lowered = NULL;
    if (!target->lowering || !first_unknown(module))
        return MF_OK;
    char *text = mf_module_text(module);
    mf_status status = mf_lower_text(target, mf_span_of(text), lowered, error);
    free(text);
    return status;
}
