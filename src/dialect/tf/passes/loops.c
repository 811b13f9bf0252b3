/* Passes that take things off loops. */
#include "dialect/tf/passes/passes.h"
#include "ir/sweep.h"

static mf_status drop_invariants(mf_pass_run *run, bool only_in_clusters) {
    MF_WALK (op, run->module->root) {
        if (mf_tf_control_of(op) != MF_TF_WHILE || !mf_attr_of(op, "shape_invariant"))
            continue;
        const mf_op *holder = op;
        while (only_in_clusters && holder && !mf_is_named(holder, "tf_device.cluster"))
            holder = mf_parent(holder);
        if (holder)
            mf_remove_attr(op, "shape_invariant");
        run->changed |= holder != NULL;
    }
    return MF_OK;
}

static mf_status run_drop(mf_pass_run *run) {
    return drop_invariants(run, false);
}

static mf_status run_drop_in_clusters(mf_pass_run *run) {
    return drop_invariants(run, true);
}

typedef struct {
    const mf_op *loop;
    int *marks; /* by value id: the number of the last loop that needed it */
    int number;
    mf_values pending;
} liveness;

static void need_operands(liveness *live, const mf_op *root) {
    for (const mf_op *op = root; op; op = mf_next_within(op, root))
        MF_EACH (i, op->operands)
            mf_push(&live->pending, mf_operand_value(op, i));
}

/* A carried value counts as needed when the body's argument does. */
static void mark_needed(liveness *live) {
    const mf_op *loop = live->loop;
    const mf_block *test = mf_body(loop, 0), *body = mf_body(loop, 1);
    mf_push(&live->pending, mf_operand_value(test->last, 0));
    MF_EACH (i, loop->results)
        if (mf_result(loop, i)->uses)
            mf_push(&live->pending, body->arguments.items[i]);
    MF_EACH (arm, loop->regions)
        for (const mf_op *op = mf_body(loop, arm)->first; op->next; op = op->next)
            if (mf_has_effects(op))
                need_operands(live, op);
    while (live->pending.count) {
        mf_value *value = live->pending.items[--live->pending.count];
        const mf_block *home = mf_defining_block(value);
        if (live->marks[value->id] == live->number || (home != test && home != body))
            continue;
        live->marks[value->id] = live->number;
        if (value->op)
            need_operands(live, value->op);
        else
            mf_push(&live->pending, home == test ? body->arguments.items[value->index]
                                                 : mf_operand_value(body->last, value->index));
    }
}

static bool is_needed(const liveness *live, int carried) {
    return live->marks[mf_body(live->loop, 1)->arguments.items[carried]->id] == live->number;
}

static bool remove_unused(liveness *live, mf_op *loop) {
    int before = loop->results.count;
    mf_op *test = mf_body(loop, 0)->last;
    live->loop = loop;
    live->number++;
    mark_needed(live);
    for (int i = before - 1; i >= 0; i--) {
        if (is_needed(live, i))
            continue;
        mf_remove_operand(mf_body(loop, 1)->last, i);
        mf_remove_operand(loop, i);
        mf_remove_result(loop, i);
        if (test->operands.count > i + 1)
            mf_remove_operand(test, i + 1);
    }
    if (loop->results.count == before)
        return false;
    mf_sweep_ops(loop, false);
    for (int i = before - 1; i >= 0; i--)
        for (int arm = 0; arm < 2 && (arm || !is_needed(live, i)); arm++)
            mf_remove_argument(mf_body(loop, arm), i);
    return true;
}

static bool is_region_loop(const mf_op *op) {
    return mf_is_named(op, "tf.WhileRegion");
}

/* Outer loops first, since what they stop using frees the results of those inside. */
static mf_status run_unused_results(mf_pass_run *run) {
    mf_ops loops = mf_tf_collect(run->module, is_region_loop);
    liveness live = {.marks = mf_alloc((size_t)run->module->value_count + 1, sizeof(int))};
    for (int i = loops.count - 1; i >= 0; i--)
        if (mf_is_within(loops.items[i], run->module->root))
            run->changed |= remove_unused(&live, loops.items[i]);
    free(live.marks);
    free(live.pending.items);
    return MF_OK;
}

const mf_pass mf_tf_drop_invariant_pass = {"tf-drop-while-shape-invariant",
                                           "Takes shape_invariant off every loop", run_drop};
const mf_pass mf_tf_drop_invariant_in_cluster_pass = {
    "tf-drop-while-shape-invariant-in-device-cluster",
    "Takes shape_invariant off the loops in a tf_device.cluster", run_drop_in_clusters};
const mf_pass mf_tf_unused_results_pass = {"tf-remove-unused-while-results",
                                           "Stops a WhileRegion carrying what nothing needs",
                                           run_unused_results};
