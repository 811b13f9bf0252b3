#include "dialect/tf/executor/executor.h"
#include "dialect/tf/passes/passes.h"

mf_ops mf_tf_collect(mf_module *module, bool (*is_wanted)(const mf_op *op)) {
    mf_ops found = {0}, open = {0};
    for (mf_op *op = module->root;; op = mf_next_within(op, module->root)) {
        while (open.count && !(op && mf_is_within(op, open.items[open.count - 1]))) {
            mf_op *closed = open.items[--open.count];
            mf_push_in(&module->arena, &found, closed);
        }
        if (!op)
            return found;
        if (is_wanted(op))
            mf_push_in(&module->arena, &open, op);
    }
}

mf_value *mf_tf_cast(mf_op *before, mf_value *value, const mf_type *type) {
    if (mf_types_equal(value->type, type))
        return value;
    mf_op *cast = mf_insert_new(before, "tf.Cast", type, &value, 1);
    mf_set_int(cast, "Truncate", false);
    return mf_result(cast, 0);
}

void mf_tf_supersede(mf_op *from, mf_op *to) {
    MF_EACH (i, from->results)
        mf_replace_uses(mf_result(from, i), mf_add_result(to, mf_result_type(from, i)));
    mf_erase(from);
}

void mf_tf_captures(const mf_op *op, mf_values *values) {
    mf_arena arena = {0};
    mf_map seen = {0};
    MF_WALK (inner, op) {
        MF_EACH (i, inner->operands) {
            mf_value *value = mf_operand_value(inner, i);
            if (mf_is_within(mf_defining_block(value)->region->op, op))
                continue;
            void **slot =
                mf_map_slot(&arena, &seen, (mf_span){(const char *)&value->id, sizeof value->id});
            if (!*slot)
                mf_push_in(&op->module->arena, values, value);
            *slot = value;
        }
    }
    mf_arena_free(&arena);
}

mf_op *mf_tf_add_body(mf_op *holder, const char *terminator) {
    mf_op *last = mf_op_named(holder->module, mf_span_of(terminator));
    last->location = holder->location;
    mf_insert(mf_add_block(mf_add_region(holder)), NULL, last);
    return last;
}

mf_op *mf_tf_begin_island(mf_op *before) {
    return mf_tf_add_body(mf_insert_new(before, "tf_executor.island", NULL, NULL, 0),
                          "tf_executor.yield");
}

mf_value *mf_tf_add_control(mf_op *node) {
    return mf_add_result(node, mf_bare_type(&node->module->arena, &mf_control_type));
}

mf_op *mf_tf_wrap(mf_op *op, mf_op *before) {
    mf_op *yield = mf_tf_begin_island(before), *island = mf_parent(yield);
    island->location = op->location;
    mf_insert(yield->block, yield, op);
    MF_EACH (i, op->results) {
        mf_add_operand(yield, mf_result(op, i));
        mf_add_result(island, mf_result_type(op, i));
    }
    mf_tf_add_control(island);
    return island;
}
