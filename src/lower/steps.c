/* The list of steps, and the last one, which needs only the trait MF_ELEMENTWISE for a table. */
#include "lower/steps.h"

#include "ir/sweep.h"
#include "lower/builder.h"

#define SCALARIZE "scalarize"
enum { LONGEST_FUSION = 32 };

void mf_log_row(mf_counters *log, const char *step, const char *row, int uses) {
    char name[80]; /* both parts come from the tables */
    stpcpy(stpcpy(stpcpy(name, step), ":"), row);
    if (log)
        mf_count(log, name, uses);
}

bool mf_has_lowered_element(const mf_type *type) {
    mf_element element = type->element;
    return mf_is_plain(type) && !mf_is_string(element) &&
           (mf_is_integer(element) ||
            (element.kind == MF_KIND_FLOAT && element.format <= MF_FORMAT_BF16));
}

bool mf_is_unread_constant(const mf_op *op) {
    return mf_has_trait(op, MF_CONSTANT) && mf_attr_of(op, "value")->kind != MF_ATTR_DENSE &&
           mf_attr_of(op, "value")->kind != MF_ATTR_NUMBER;
}

static bool works_on_tensors(const mf_op *op) {
    if (!mf_has_trait(op, MF_ELEMENTWISE) || mf_is_lowered_to_loops(op) || op->def->signature ||
        !op->results.count)
        return false;
    const mf_type *type = mf_result_type(op, 0);
    /* A dialect with constants, but none for a scalar, has its ops only on tensors. */
    const mf_dialect *dialect = op->kind->dialect;
    const mf_type scalar = {.kind = MF_TYPE_SCALAR, .element = type->element};
    return mf_is_tensor(type) && !type->vector && mf_is_plain(type) &&
           (!dialect->constant_for || dialect->constant_for(&scalar));
}

/* An op whose one result has one user, in its own block, is computed inside that user's loop. */
static bool fuses(const mf_op *op) {
    const mf_use *use = op->results.count == 1 ? mf_result(op, 0)->uses : NULL;
    return use && !use->next && use->user->block == op->block && works_on_tensors(op) &&
           works_on_tensors(use->user) && mf_result_type(op, 0)->rank > 0;
}

static mf_values compute_elements(mf_builder *b, const mf_op *op, const mf_index *index, int depth);

static mf_value *element_of(mf_builder *b, mf_value *value, const mf_index *index, int depth) {
    const mf_attr *constant = mf_constant_attr(value);
    if (constant && constant->kind == MF_ATTR_DENSE && constant->tensor->shape.count == 0 &&
        mf_streq(value->op->name, "arith.constant"))
        return mf_build_constant(b, mf_scalar_type(b->arena, value->type->element),
                                 constant->tensor);
    return value->op && depth < LONGEST_FUSION && fuses(value->op)
               ? compute_elements(b, value->op, index, depth + 1).items[0]
               : mf_build_extract(b, value, index);
}

static mf_values compute_elements(mf_builder *b, const mf_op *op, const mf_index *index,
                                  int depth) {
    mf_values operands = {0};
    MF_EACH (i, op->operands)
        mf_push_in(b->arena, &operands, element_of(b, mf_operand_value(op, i), index, depth));
    mf_op *scalar = mf_build_op(b, op->name, NULL, operands.items, operands.count);
    scalar->attrs = op->attrs;
    scalar->location = op->location;
    MF_EACH (i, op->results)
        mf_add_result(scalar, mf_scalar_type(b->arena, mf_result_type(op, i)->element));
    return scalar->results;
}

static void scalarize_op(mf_op *op) {
    mf_builder b = mf_builder_at(op);
    mf_types types = mf_result_types(b.arena, op);
    mf_nest fill = mf_begin_fill(&b, types);
    mf_values results = mf_end_fill(&b, &fill, compute_elements(&b, op, &fill.index, 0));
    MF_EACH (i, results) {
        mf_value *result = results.items[i];
        if (!mf_is_tensor(result->type))
            result =
                mf_result(mf_build_op(&b, "tensor.from_elements", types.items[i], &result, 1), 0);
        mf_replace_uses(mf_result(op, i), result);
    }
}

/* Backwards, so that an op which has been fused into its user is by then unused. */
static mf_status scalarize(mf_pass_run *run) {
    mf_ops ops = {0};
    MF_WALK (op, run->module->root)
        if (works_on_tensors(op))
            mf_push(&ops, op);
    for (int i = ops.count - 1; i >= 0; i--) {
        if (!mf_is_unused(ops.items[i]))
            scalarize_op(ops.items[i]);
        mf_erase(ops.items[i]);
    }
    mf_log_row(run->counters, SCALARIZE, "elementwise", ops.count);
    run->changed = ops.count > 0;
    if (run->changed)
        mf_sweep_ops(run->module->root, false);
    free(ops.items);
    return MF_OK;
}

static const mf_pass scalarize_pass = {
    SCALARIZE, "Turns elementwise ops on tensors into loops over scalars", scalarize};
const mf_pass *const mf_lowering_passes[] = {&mf_to_hlo_pass, &mf_to_loops_pass, &scalarize_pass,
                                             NULL};
