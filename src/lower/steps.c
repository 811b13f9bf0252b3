/* The list of steps, and the second one, which needs only the trait MF_ELEMENTWISE for a table. */
#include "lower/steps.h"

#include "lower/builder.h"

bool mf_has_lowered_element(const mf_type *type) {
    mf_element element = type->element;
    return mf_is_plain(type) && (mf_is_integer(element) || (element.kind == MF_KIND_FLOAT &&
                                                            element.format <= MF_FORMAT_BF16));
}

static bool works_on_tensors(const mf_op *op) {
    if (!mf_has_trait(op, MF_ELEMENTWISE) || mf_is_lowered_to_loops(op) || !op->results.count)
        return false;
    return mf_is_tensor(mf_result_type(op, 0)) && mf_is_plain(mf_result_type(op, 0));
}

static void scalarize_op(mf_op *op) {
    mf_builder b = mf_builder_at(op);
    mf_types types = {0};
    mf_values operands = {0};
    MF_EACH (i, op->results)
        mf_push_in(b.arena, &types, mf_result_type(op, i));
    mf_nest fill = mf_begin_fill(&b, types);
    MF_EACH (i, op->operands)
        mf_push_in(b.arena, &operands, mf_build_extract(&b, mf_operand_value(op, i), &fill.index));
    mf_op *scalar = mf_build_op(&b, op->name, NULL, operands.items, operands.count);
    scalar->attrs = op->attrs;
    MF_EACH (i, types)
        mf_add_result(scalar, mf_scalar_type(b.arena, types.items[i]->element));
    mf_values results = mf_end_fill(&b, &fill, scalar->results);
    MF_EACH (i, results) {
        mf_value *result = results.items[i];
        if (!mf_is_tensor(result->type))
            result =
                mf_result(mf_build_op(&b, "tensor.from_elements", types.items[i], &result, 1), 0);
        mf_replace_uses(mf_result(op, i), result);
    }
    mf_erase(op);
}

static mf_status scalarize(mf_module *module, const mf_lowering_log *log, bool *changed,
                           mf_error *error) {
    mf_ops ops = {0};
    MF_WALK (op, module->root)
        if (works_on_tensors(op))
            mf_push(&ops, op);
    MF_EACH (i, ops)
        scalarize_op(ops.items[i]);
    mf_log_row(log, mf_scalarize_pass.name, "elementwise", ops.count);
    *changed = ops.count > 0;
    free(ops.items);
    return MF_OK;
}

static mf_status run_to_loops(mf_pass_run *run) {
    return mf_lower_to_loops(run->module, NULL, &run->changed, run->error);
}

static mf_status run_scalarize(mf_pass_run *run) {
    return scalarize(run->module, NULL, &run->changed, run->error);
}

#define TO_LOOPS "stablehlo-to-loops"
#define SCALARIZE "scalarize"

const mf_pass mf_to_loops_pass = {TO_LOOPS, "Lowers StableHLO to scf, arith, math and tensor",
                                  run_to_loops};
const mf_pass mf_scalarize_pass = {
    SCALARIZE, "Turns elementwise ops on tensors into loops over scalars", run_scalarize};
const mf_pass *const mf_lowering_passes[] = {&mf_to_loops_pass, &mf_scalarize_pass, NULL};
const mf_lowering_step mf_lowering_steps[] = {{TO_LOOPS, mf_lower_to_loops},
                                              {SCALARIZE, scalarize}};
