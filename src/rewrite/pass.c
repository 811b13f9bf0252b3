#include "rewrite/pass.h"

#include "ir/sweep.h"
#include "ir/verify.h"
#include "rewrite/driver.h"

static mf_status run_dce(mf_pass_run *run) {
    run->changed |= mf_sweep_ops(run->module->root, false);
    return MF_OK;
}

static mf_status run_symbol_dce(mf_pass_run *run) {
    run->changed |= mf_sweep_functions(run->module, NULL);
    return MF_OK;
}

const mf_pass mf_dce_pass = {"dce", "Removes ops whose results are not used", run_dce};
const mf_pass mf_symbol_dce_pass = {"symbol-dce", "Removes private functions that are not used",
                                    run_symbol_dce};

static const mf_pass *const general[] = {
    &mf_canonicalize_pass, &mf_apply_rules_pass, &mf_fold_pass, &mf_cse_pass, &mf_dce_pass,
    &mf_symbol_dce_pass,   &mf_inline_pass,      &mf_licm_pass, &mf_sccp_pass};

/* These passes drop uses that no result needs. Dropping that of a dead value would wake its user.
 */
static bool would_wake_ops(const mf_pass *pass, const mf_module *module) {
    bool drops_uses = false;
    for (int i = 0; i < MF_COUNT(general); i++)
        drops_uses |= pass == general[i] && pass != &mf_symbol_dce_pass;
    MF_WALK (op, module->root)
        if (drops_uses && mf_has_trait(op, MF_DEADENS))
            return true;
    return false;
}

mf_passes mf_all_passes(const mf_registry *registry) {
    mf_passes passes = {0};
    for (int i = 0; i < MF_COUNT(general); i++)
        mf_push(&passes, general[i]);
    MF_EACH (i, registry->dialects)
        for (const mf_pass *const *pass = registry->dialects.items[i]->passes; pass && *pass;
             pass++)
            mf_push(&passes, *pass);
    for (const mf_pass *const *pass = registry->lowerings; pass && *pass; pass++)
        mf_push(&passes, *pass);
    return passes;
}

static mf_status find_pass(const mf_registry *registry, mf_span name, const mf_pass **found,
                           mf_error *error) {
    mf_passes passes = mf_all_passes(registry);
    *found = NULL;
    MF_EACH (i, passes)
        if (mf_span_is(name, passes.items[i]->name))
            *found = passes.items[i];
    if (!*found)
        mf_fail(error, MF_INVALID, MF_NOWHERE,
                "no pass is named '%.*s': 'misfold passes' lists them", MF_SPAN_ARGS(name));
    free(passes.items);
    return *found ? MF_OK : MF_INVALID;
}

static mf_status run_pass(mf_pass_run *run, mf_span name, mf_span options) {
    const mf_pass *pass;
    MF_TRY(find_pass(run->module->registry, name, &pass, run->error));
    if (would_wake_ops(pass, run->module))
        return MF_OK;
    mf_pass_run own = *run;
    own.options = mf_arena_text(&run->module->arena, options.start, options.length);
    own.changed = false;
    mf_note_open_shapes(run->module);
    MF_TRY(pass->run(&own));
    run->changed |= own.changed;
    mf_error *error = run->error;
    if (own.changed && mf_verify_after_pass(run->module, error) != MF_OK)
        return mf_fail(error, error->status, error->location,
                       "the module is invalid after the pass '%s': %s", pass->name, error->message);
    return MF_OK;
}

mf_status mf_run_pipeline(mf_pass_run *run, const char *pipeline) {
    int depth = 0;
    for (const char *at = pipeline; *(at += strspn(at, ", \t\r\n")) && depth >= 0;) {
        at += strspn(at, "-");
        mf_span name = {at, strcspn(at, ",(){= \t\r\n")}, options = {"", 0};
        at += name.length;
        if (*at == '(' || !name.length) {
            depth += *at == '(' ? 1 : -1;
            at += *at != '\0';
            continue;
        }
        if (*at == '=') {
            options = (mf_span){at + 1, strcspn(at + 1, ",() \t\r\n")};
            at += options.length + 1;
        } else if (*at == '{') {
            options = (mf_span){at + 1, strcspn(at + 1, "}")};
            at += options.length + 1;
            if (*at++ != '}')
                return mf_fail(run->error, MF_INVALID, MF_NOWHERE,
                               "the options of '%.*s' have no closing '}'", MF_SPAN_ARGS(name));
        }
        MF_TRY(run_pass(run, name, options));
    }
    return depth
               ? mf_fail(run->error, MF_INVALID, MF_NOWHERE, "the pipeline's brackets do not match")
               : MF_OK;
}
