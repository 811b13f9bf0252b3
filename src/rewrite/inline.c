/* Inlining of calls to functions of one block. */
#include "ir/clone.h"
#include "ir/function.h"
#include "ir/sweep.h"
#include "rewrite/pass.h"

/* Calls that double at each level would otherwise make a small module enormous. */
enum { GROWTH_FACTOR = 20, GROWTH_ALLOWANCE = 100000 };

static bool is_plain_call(const mf_op *op) {
    return op->kind == op->module->registry->call;
}

static bool is_leaf(const mf_op *function) {
    MF_WALK (op, function)
        if (is_plain_call(op))
            return false;
    return true;
}

/* Only leaves are inlined, which makes new leaves: so recursion is left alone. */
static bool inline_leaves(mf_module *module, int64_t *budget) {
    mf_ops calls = {0};
    MF_WALK (op, module->root)
        if (is_plain_call(op))
            mf_push(&calls, op);
    bool changed = false;
    MF_EACH (i, calls) {
        const mf_op *callee = mf_callee(calls.items[i]);
        if (*budget > 0 && mf_has_body(callee) && is_leaf(callee) &&
            mf_replace_by_block(calls.items[i], mf_body(callee, 0))) {
            *budget -= mf_count_ops(callee);
            changed = true;
        }
    }
    free(calls.items);
    return changed;
}

static mf_status run_inline(mf_pass_run *run) {
    int64_t budget = GROWTH_FACTOR * (int64_t)mf_count_ops(run->module->root) + GROWTH_ALLOWANCE;
    while (inline_leaves(run->module, &budget))
        run->changed = true;
    run->changed |= mf_sweep_functions(run->module, NULL);
    return MF_OK;
}

const mf_pass mf_inline_pass = {"inline", "Replaces calls by the bodies of their functions",
                                run_inline};
