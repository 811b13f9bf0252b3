#include "rewrite/unroll.h"

#include "ir/clone.h"

bool mf_carries_static_types(const mf_op *loop) {
    MF_EACH (i, loop->regions)
        if (!mf_are_static(mf_body(loop, i)->arguments) ||
            !mf_are_static(mf_operand_values(mf_body(loop, i)->last, 0)))
            return false;
    return mf_are_static(loop->results) && mf_are_static(mf_operand_values(loop, 0));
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
    mf_values initial = mf_operand_values(loop, 0), again = mf_operand_values(body->last, 0),
              passed = relays(loop) ? mf_operand_values(test->last, 1) : test->arguments;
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
    return trips;
}

void mf_unroll_trips(mf_op *loop, int trips) {
    mf_values values = mf_operand_values(loop, 0);
    for (int trip = 0; trip <= trips; trip++) {
        mf_values yields = mf_inline_block(mf_body(loop, 0), values, loop);
        if (relays(loop))
            values = (mf_values){yields.items + 1, yields.count - 1, 0};
        if (trip < trips)
            values = mf_inline_block(mf_body(loop, 1), values, loop);
    }
    mf_replace_op(loop, values);
}
