/* Sparse conditional constant propagation (Wegman and Zadeck, 1991), within each function.
 *
 * A value is first unreached, then perhaps one constant, then varying, and never goes back. Only
 * blocks that the constants so far can reach are looked at. */
#include "eval/edit.h"
#include "ir/sweep.h"
#include "rewrite/constants.h"
#include "rewrite/pass.h"

typedef struct {
    mf_constants constants;
    bool *reached; /* by value id; it varies if it is reached and not known */
    mf_arena arena;
    mf_map live;    /* by block */
    mf_ops pending; /* a queue, from `next` on */
    int next;
    mf_values values; /* those that are reached */
} solver;

static bool is_live(const solver *work, const mf_block *block) {
    return mf_map_get(&work->live, (mf_span){(const char *)&block, sizeof(void *)}) != NULL;
}

static void make_live(solver *work, mf_block *block) {
    if (is_live(work, block))
        return;
    mf_span key = {mf_arena_copy(&work->arena, &block, sizeof(void *)), sizeof(void *)};
    *mf_map_slot(&work->arena, &work->live, key) = block;
    MF_EACH_OP (op, block)
        mf_push_in(&work->arena, &work->pending, op);
}

static void enter_region(solver *work, const mf_op *op, int region) {
    if (op->regions.items[region]->blocks.count)
        make_live(work, mf_body(op, region));
}

static void note_change(solver *work, mf_value *value) {
    if (!work->reached[value->id])
        mf_push_in(&work->arena, &work->values, value);
    work->reached[value->id] = true;
    MF_EACH_USE (use, value)
        mf_push_in(&work->arena, &work->pending, use->user);
}

/* The value may hold `contents`, or with NULL anything. */
static void meet(solver *work, mf_value *value, const mf_tensor *contents) {
    if (work->reached[value->id]) {
        const mf_tensor *old = mf_known(&work->constants, value);
        if (!old || (contents && mf_tensors_identical(old, contents)))
            return;
        contents = NULL;
    }
    mf_know(&work->constants, value, contents);
    note_change(work, value);
}

static void vary(solver *work, mf_values values, int count) {
    for (int i = 0; i < count; i++)
        meet(work, values.items[i], NULL);
}

/* The op's operands from `first` go to the targets from `first_target`. */
static void pass_on(solver *work, const mf_op *op, int first, mf_values targets, int first_target) {
    for (int i = first_target; i < targets.count; i++) {
        const mf_value *source = mf_operand_value(op, first++);
        if (work->reached[source->id])
            meet(work, targets.items[i], mf_known(&work->constants, source));
    }
}

/* The one way that the op's first operand lets control go, or one of these. */
enum { NO_WAY = -1, ANY_WAY = -2 };

static int way_of(solver *work, const mf_op *op, int (*choose)(const mf_op *, mf_scalar)) {
    const mf_value *selector = mf_operand_value(op, 0);
    if (!work->reached[selector->id])
        return NO_WAY;
    const mf_tensor *contents = mf_known(&work->constants, selector);
    return contents ? choose(op, mf_get(contents, 0)) : ANY_WAY;
}

static bool goes(int way, int wanted) {
    return way == wanted || way == ANY_WAY;
}

static int truth(const mf_op *op, mf_scalar condition) {
    return condition.u != 0;
}

static void carry(solver *work, const mf_op *loop, const mf_op *from, int first) {
    pass_on(work, from, first, loop->results, 0);
    MF_EACH (i, loop->regions)
        pass_on(work, from, first, mf_body(loop, i)->arguments, loop->def->flow.first_argument);
}

static void visit_yield(solver *work, const mf_op *op) {
    const mf_op *parent = mf_parent(op);
    const mf_flow *flow = &parent->def->flow;
    int region = op->block->region != parent->regions.items[0];
    if (flow->kind == MF_FLOW_BRANCH || flow->kind == MF_FLOW_ONCE) {
        pass_on(work, op, 0, parent->results, 0);
    } else if (flow->kind == MF_FLOW_LOOP && flow->first_yield[region] >= 0) {
        carry(work, parent, op, flow->first_yield[region]);
    } else if (flow->kind == MF_FLOW_LOOP && goes(way_of(work, op, truth), true)) {
        enter_region(work, parent, 1);
    } else if (flow->kind == MF_FLOW_RELAY && region == 1) {
        pass_on(work, op, 0, mf_body(parent, 0)->arguments, 0);
    } else if (flow->kind == MF_FLOW_RELAY) {
        int way = way_of(work, op, truth);
        if (goes(way, false))
            pass_on(work, op, 1, parent->results, 0);
        if (goes(way, true)) {
            pass_on(work, op, 1, mf_body(parent, 1)->arguments, 0);
            enter_region(work, parent, 1);
        }
    }
}

static void visit_jump(solver *work, const mf_op *op) {
    const mf_flow *flow = &op->def->flow;
    int way = flow->choose ? way_of(work, op, flow->choose) : ANY_WAY;
    MF_EACH (i, op->successors) {
        mf_block *block = op->successors.items[i];
        if (!goes(way, i))
            continue;
        make_live(work, block);
        if (flow->kind == MF_FLOW_JUMP)
            pass_on(work, op, flow->first_passed(op, i), block->arguments, 0);
        else
            vary(work, block->arguments, block->arguments.count);
    }
}

static void visit_computation(solver *work, const mf_op *op) {
    bool varies = false;
    MF_EACH (i, op->operands) {
        if (!work->reached[mf_operand_value(op, i)->id])
            return;
        varies |= !mf_known(&work->constants, mf_operand_value(op, i));
    }
    if (varies) {
        vary(work, op->results, op->results.count);
    } else if (op->results.count && !work->reached[mf_result(op, 0)->id]) {
        mf_learn_results(&work->constants, op);
        MF_EACH (i, op->results)
            note_change(work, mf_result(op, i));
    }
}

/* Nothing is known of how it runs its regions. */
static void visit_opaque(solver *work, const mf_op *op) {
    vary(work, op->results, op->results.count);
    MF_EACH (i, op->regions) {
        enter_region(work, op, i);
        if (op->regions.items[i]->blocks.count)
            vary(work, mf_body(op, i)->arguments, mf_body(op, i)->arguments.count);
    }
}

static void visit(solver *work, const mf_op *op) {
    const mf_flow *flow = &op->def->flow;
    switch (flow->kind) {
    case MF_FLOW_BRANCH: {
        int way = way_of(work, op, flow->choose);
        MF_EACH (i, op->regions) {
            if (!goes(way, i))
                continue;
            enter_region(work, op, i);
            if (op->regions.items[i]->blocks.count)
                vary(work, mf_body(op, i)->arguments, 0);
        }
        return;
    }
    case MF_FLOW_LOOP:
        carry(work, op, op, flow->first_operand);
        vary(work, mf_body(op, 0)->arguments, flow->first_argument);
        break;
    case MF_FLOW_RELAY: pass_on(work, op, 0, mf_body(op, 0)->arguments, 0); break;
    case MF_FLOW_ONCE: break;
    default:
        if (op->regions.count)
            visit_opaque(work, op);
        else
            visit_computation(work, op);
        if (op->successors.count)
            visit_jump(work, op);
        else if (!op->next && !op->kind)
            vary(work, mf_parent(op)->results, mf_parent(op)->results.count);
        else if (!op->next)
            visit_yield(work, op);
        return;
    }
    enter_region(work, op, 0);
}

static mf_status run_sccp(mf_pass_run *run) {
    solver work = {.reached = mf_alloc((size_t)run->module->value_count + 1, sizeof(bool))};
    mf_constants_start(&work.constants);
    visit_opaque(&work, run->module->root);
    while (work.next < work.pending.count) {
        const mf_op *op = work.pending.items[work.next++];
        if (is_live(&work, op->block))
            visit(&work, op);
    }
    MF_EACH (i, work.values) {
        mf_value *value = work.values.items[i];
        const mf_tensor *contents = mf_known(&work.constants, value);
        if (contents && value->uses && !mf_constant_attr(value))
            run->changed |= mf_replace_by_constant(value, contents);
    }
    if (run->changed)
        mf_sweep_ops(run->module->root, false);
    mf_constants_end(&work.constants);
    mf_arena_free(&work.arena);
    free(work.reached);
    return MF_OK;
}

const mf_pass mf_sccp_pass = {
    "sccp", "Propagates constants through the branches and loops that can be reached", run_sccp};
