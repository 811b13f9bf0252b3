/* Branches, loops and calls. */
#include "dialect/scf/scf.h"
#include "ir/segments.h"
#include "lower/c/emitter.h"

static void emit_arm(mf_emitter *e, const mf_op *op, int region) {
    mf_c_put(e, "{\n");
    if (op->regions.items[region]->blocks.count)
        mf_c_region(e, op->regions.items[region], op->results);
    mf_c_put(e, "}\n");
}

static void emit_if(mf_emitter *e, const mf_op *op) {
    mf_c_put(e, "if (%v) ", mf_operand_value(op, 0));
    emit_arm(e, op, 0);
    mf_c_put(e, "else ");
    emit_arm(e, op, 1);
}

static void emit_index_switch(mf_emitter *e, const mf_op *op) {
    const mf_attr *cases = mf_attr_of(op, "cases");
    for (int i = 0; i < cases->count; i++) {
        mf_c_put(e, "if (%v == %u) ", mf_operand_value(op, 0), cases->entries[i]);
        emit_arm(e, op, i + 1);
        mf_c_put(e, "else ");
    }
    emit_arm(e, op, 0);
}

static void emit_execute_region(mf_emitter *e, const mf_op *op) {
    emit_arm(e, op, 0);
}

/* The bounds and the step are the operands `first`, `first + stride` and `first + 2 * stride`. */
static void begin_count(mf_emitter *e, const mf_op *op, int first, int stride) {
    const mf_value *counter = mf_body(op, 0)->arguments.items[first];
    mf_c_put(e, "for (%v = %v; ", counter, mf_operand_value(op, first));
    mf_c_put(e, mf_attr_of(op, "unsignedCmp") ? "%v < %v; " : "%S < %S; ", counter,
             mf_operand_value(op, first + stride));
    mf_c_put(e, "%v = (%v + %v) & %u) {\n" MF_C_BURN, counter, counter,
             mf_operand_value(op, first + 2 * stride), mf_bit_mask(counter->type->element));
}

/* The results are the block's arguments under other names. */
static void emit_for(mf_emitter *e, const mf_op *op) {
    mf_c_assign(e, op->results, op, MF_FOR_CARRIED);
    begin_count(e, op, 0, 1);
    mf_c_region(e, op->regions.items[0], op->results);
    mf_c_put(e, "}\n");
}

static void emit_parallel(mf_emitter *e, const mf_op *op) {
    int rank = mf_segment_size(op, MF_SEGMENTS, 0);
    mf_c_assign(e, op->results, op, 3 * rank);
    /* One empty range leaves nothing to do, however long the others are. */
    for (int d = 0; d < rank; d++)
        mf_c_put(e, "if (%S < %S) {\n", mf_operand_value(op, d), mf_operand_value(op, rank + d));
    for (int d = 0; d < rank; d++)
        begin_count(e, op, d, rank);
    const mf_op *reduce = mf_c_block(e, mf_body(op, 0));
    MF_EACH (i, reduce->regions) {
        mf_value **pair = mf_body(reduce, i)->arguments.items;
        mf_c_copy(e, pair[0], mf_result(op, i));
        mf_c_copy(e, pair[1], mf_operand_value(reduce, i));
        mf_c_region(e, reduce->regions.items[i], (mf_values){&op->results.items[i], 1});
    }
    for (int d = 0; d < rank; d++)
        mf_c_put(e, "}\n}\n");
}

static void emit_while(mf_emitter *e, const mf_op *op) {
    mf_values carried = mf_body(op, 0)->arguments;
    mf_c_assign(e, carried, op, 0);
    mf_c_put(e, "for (;;) {\n" MF_C_BURN);
    const mf_op *condition = mf_c_block(e, mf_body(op, 0));
    mf_c_put(e, "if (!%v) {\n", mf_operand_value(condition, 0));
    mf_c_assign(e, op->results, condition, 1);
    mf_c_put(e, "break;\n}\n");
    mf_c_assign(e, mf_body(op, 1)->arguments, condition, 1);
    mf_c_region(e, op->regions.items[1], carried);
    mf_c_put(e, "}\n");
}

static void emit_call(mf_emitter *e, const mf_op *op) {
    int number = mf_c_find_function(e, mf_callee(op));
    const mf_c_function *callee = &e->functions.items[number];
    mf_c_assign(e, mf_body(callee->op, 0)->arguments, op, 0);
    mf_c_put(e, MF_C_BURN "{ int ending = f%i(); if (ending) return ending; }\n", number);
    MF_EACH (i, op->results)
        mf_c_copy(e, mf_result(op, i), callee->results.items[i]);
}

static void emit_jump(mf_emitter *e, const mf_op *op, int successor) {
    const mf_block *block = op->successors.items[successor];
    mf_c_put(e, "{\n");
    mf_c_assign(e, block->arguments, op, op->def->flow.first_passed(op, successor));
    mf_c_put(e, "goto b%i;\n}\n", e->first_label + block->index);
}

static void emit_br(mf_emitter *e, const mf_op *op) {
    emit_jump(e, op, 0);
}

static void emit_cond_br(mf_emitter *e, const mf_op *op) {
    mf_c_put(e, "if (%v) ", mf_operand_value(op, 0));
    emit_jump(e, op, 0);
    emit_jump(e, op, 1);
}

static void emit_switch(mf_emitter *e, const mf_op *op) {
    for (int i = 1; i < op->successors.count; i++) {
        const mf_tensor *cases = mf_attr_of(op, "case_values")->tensor;
        mf_c_put(e, "if (%v == %u) ", mf_operand_value(op, 0),
                 mf_get_bits(cases, cases->shape.count ? i - 1 : 0) & mf_bit_mask(cases->element));
        emit_jump(e, op, i);
    }
    emit_jump(e, op, 0);
}

const mf_c_row mf_c_control_rows[] = {
    {"scf.for", .emit = emit_for, .in_place = 1 + MF_FOR_CARRIED},
    {"scf.yield", "func.return"},
    {"scf.if", .emit = emit_if},
    {"scf.index_switch", .emit = emit_index_switch},
    {"scf.execute_region", .emit = emit_execute_region},
    {"scf.while", .emit = emit_while},
    {"scf.condition"},
    {"scf.parallel", .emit = emit_parallel},
    {"scf.reduce", "scf.reduce.return"},
    {"func.call", .emit = emit_call},
    {"cf.br", .emit = emit_br},
    {"cf.cond_br", .emit = emit_cond_br},
    {"cf.switch", .emit = emit_switch},
    /* In a run that is defined, the one holds and the other is not reached. */
    {"cf.assert", "ub.unreachable"},
    {0},
};
