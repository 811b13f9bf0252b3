/* Ops that run their regions, or pass values on. */
#include "lower/loops/loops.h"

static mf_op *begin_op(const mf_lowering *at, const char *name, mf_values operands) {
    mf_op *op = mf_build_op(at->b, name, NULL, operands.items, operands.count);
    mf_add_results(op, at->types);
    return op;
}

static mf_values operands_of(const mf_lowering *at) {
    return mf_values_of(at->b, at->in, at->op->operands.count);
}

static void add_arm(const mf_lowering *at, mf_op *op, int region) {
    mf_values none = mf_enter_region(at->b, op, (mf_values){0});
    mf_leave_region(at->b, "scf.yield", mf_lower_region(at, region, none));
}

static mf_values lower_if(const mf_lowering *at) {
    mf_op *op = begin_op(at, "scf.if", operands_of(at));
    add_arm(at, op, 0);
    add_arm(at, op, 1);
    return op->results;
}

/* The last branch is the default, which scf.index_switch has first. */
static mf_values lower_case(const mf_lowering *at) {
    mf_builder *b = at->b;
    int last = at->op->regions.count - 1;
    mf_value *selector = mf_build_cast(b, "arith.index_cast", at->in[0], MF_INDEX);
    mf_op *op = begin_op(at, "scf.index_switch", (mf_values){&selector, 1});
    int64_t *cases = mf_arena_alloc(b->arena, (size_t)(last + 1) * sizeof *cases);
    add_arm(at, op, last);
    for (int i = 0; i < last; i++) {
        cases[i] = i;
        add_arm(at, op, i);
    }
    mf_set_attr(op, "cases", mf_list_attr(b->arena, MF_I64, cases, last));
    return op->results;
}

static mf_values lower_while(const mf_lowering *at) {
    mf_builder *b = at->b;
    mf_op *op = begin_op(at, "scf.while", operands_of(at));
    mf_values carried = mf_enter_region(b, op, op->results);
    mf_values passed = mf_lower_region(at, 0, carried);
    MF_EACH (i, carried)
        mf_push_in(b->arena, &passed, carried.items[i]);
    mf_leave_region(b, "scf.condition", passed);
    carried = mf_enter_region(b, op, op->results);
    mf_leave_region(b, "scf.yield", mf_lower_region(at, 1, carried));
    return op->results;
}

static mf_value *lower_map(const mf_lowering *at) {
    mf_index index = mf_begin_generate(at->b, at->type);
    mf_values elements = mf_extract_all(at->b, operands_of(at), &index);
    return mf_end_generate(at->b, &index, mf_lower_region(at, 0, elements).items[0]);
}

const mf_loop_row mf_control_rows[] = {
    {"case", .many = lower_case},
    {"if", .many = lower_if},
    {"map", lower_map},
    {"optimization_barrier", .many = operands_of},
    {"while", .many = lower_while},
    {0},
};
