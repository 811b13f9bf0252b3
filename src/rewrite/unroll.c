#include "rewrite/unroll.h"

#include "ir/clone.h"

static bool are_static(mf_values values) {
    MF_EACH (i, values)
        if (!mf_is_static(values.items[i]->type))
            return false;
    return true;
}

static bool has_static_operands(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (!mf_is_static(mf_operand_type(op, i)))
            return false;
    return true;
}

bool mf_carries_static_types(const mf_op *loop) {
    MF_EACH (i, loop->regions)
        if (!are_static(mf_body(loop, i)->arguments) ||
            !has_static_operands(mf_body(loop, i)->last))
            return false;
    return are_static(loop->results) && has_static_operands(loop);
}

static mf_values operands_of(const mf_op *op, int first, mf_arena *arena) {
    mf_values values = {0};
    for (int i = first; i < op->operands.count; i++)
        mf_push_in(arena, &values, mf_operand_value(op, i));
    return values;
}

/* All at once, since a source may be one of the block's own arguments. */
static void run_on_constants(mf_constants *constants, const mf_block *block, mf_values sources) {
    mf_tensors contents = {0};
    MF_EACH (i, sources) {
        const mf_tensor *known = mf_known(constants, sources.items[i]);
        mf_push(&contents, known ? mf_retain(known) : NULL);
    }
    MF_EACH (i, contents)
        mf_know(constants, block->arguments.items[i], contents.items[i]);
    mf_tensors_free(&contents);
    MF_EACH_OP (op, block)
        mf_learn_results(constants, op);
}

/* What held on one trip does not hold of the loop. */
static void forget_block(mf_constants *constants, const mf_block *block) {
    MF_EACH (i, block->arguments)
        mf_know(constants, block->arguments.items[i], NULL);
    MF_EACH_OP (op, block)
        MF_EACH (i, op->results)
            mf_know(constants, mf_result(op, i), NULL);
}

static bool relays(const mf_op *loop) {
    return loop->def->flow.kind == MF_FLOW_RELAY;
}

int mf_count_trips(mf_constants *constants, const mf_op *loop, int most) {
    const mf_flow *flow = &loop->def->flow;
    bool tests = relays(loop) || (flow->kind == MF_FLOW_LOOP && flow->first_yield[0] < 0);
    if (!tests || !mf_carries_static_types(loop))
        return -1;
    const mf_block *test = mf_body(loop, 0), *body = mf_body(loop, 1);
    mf_arena arena = {0};
    mf_values initial = operands_of(loop, 0, &arena), again = operands_of(body->last, 0, &arena),
              passed = relays(loop) ? operands_of(test->last, 1, &arena) : test->arguments;
    int trips = -1;
    for (int trip = 0; trip <= most; trip++) {
        run_on_constants(constants, test, trip ? again : initial);
        const mf_tensor *holds = mf_known(constants, mf_operand_value(test->last, 0));
        if (!holds || !mf_get(holds, 0).u) {
            trips = holds ? trip : -1;
            break;
        }
        run_on_constants(constants, body, passed);
    }
    forget_block(constants, test);
    forget_block(constants, body);
    mf_arena_free(&arena);
    return trips;
}

void mf_unroll_trips(mf_op *loop, int trips) {
    mf_values values = operands_of(loop, 0, &loop->module->arena);
    for (int trip = 0; trip <= trips; trip++) {
        mf_values yields = mf_inline_block(mf_body(loop, 0), values, loop);
        if (relays(loop))
            values = (mf_values){yields.items + 1, yields.count - 1, 0};
        if (trip < trips)
            values = mf_inline_block(mf_body(loop, 1), values, loop);
    }
    MF_EACH (i, values)
        mf_replace_uses(mf_result(loop, i), values.items[i]);
    mf_erase(loop);
}
