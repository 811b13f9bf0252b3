#include "oracles/judge/flatten.h"

#include "eval/edit.h"
#include "rewrite/pass.h"
#include "rewrite/unroll.h"

enum { MOST_UNROLLED_OPS = 20000, MOST_TRIPS = 256 };

static bool carries_floats(const mf_op *op) {
    MF_EACH (i, op->results)
        if (mf_is_inexact(mf_result_type(op, i)->element))
            return true;
    return false;
}

/* Returns whether it unrolled any. The loops that were inside those are left for another call. */
static bool unroll_outermost(mf_block *block, int *budget) {
    mf_constants constants;
    mf_constants_start(&constants);
    bool changed = false;
    for (mf_op *op = block->first, *next; op; op = next) {
        next = op->next;
        int size = op->regions.count && carries_floats(op) ? mf_count_ops(op) : 0,
            trips = size ? mf_count_trips(&constants, op, MF_MIN(*budget / size, MOST_TRIPS)) : -1;
        if (trips < 0) {
            mf_learn_results(&constants, op);
            continue;
        }
        mf_unroll_trips(op, trips);
        *budget -= trips * size;
        changed = true;
    }
    mf_constants_end(&constants);
    return changed;
}

void mf_flatten_case(mf_case *test, const mf_limits *limits) {
    /* The inliner drops the private functions that nothing calls. */
    mf_remove_attr(test->entry, "sym_visibility");
    mf_inline_pass.run(&(mf_pass_run){test->module, limits, &(mf_error){0}, ""});
    int budget = MOST_UNROLLED_OPS;
    while (unroll_outermost(mf_entry_block(test), &budget))
        continue;
}
