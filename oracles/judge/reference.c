#include "oracles/judge/reference.h"

#include "eval/edit.h"
#include "eval/retype.h"
#include "ir/verify.h"
#include "oracles/judge/judge.h"

static const mf_type *widened(mf_arena *arena, const mf_type *type) {
    if (type->kind == MF_TYPE_TUPLE) {
        mf_types members = {0};
        MF_EACH (i, type->inputs)
            mf_push_in(arena, &members, widened(arena, type->inputs.items[i]));
        return mf_tuple_type(arena, members);
    }
    return mf_is_inexact(type->element)
               ? mf_with_element(arena, type, mf_as_kind(MF_F64, type->element.kind))
               : type;
}

static mf_tensor *refitted(const mf_tensor *value, const mf_type *type) {
    if (!mf_is_tuple(value))
        return mf_refit(value, type->element, value->shape);
    mf_tensors members = {0};
    for (int i = 0; i < value->count; i++)
        mf_push(&members, refitted(mf_tuple_item(value, i), type->inputs.items[i]));
    return mf_tensor_tuple(&members);
}

static mf_op *conversion(mf_module *module, mf_value *value, const mf_type *type) {
    mf_op *op = mf_op_named(module, mf_span_of("stablehlo.convert"));
    mf_add_operand(op, value);
    mf_add_result(op, type);
    return op;
}

/* Has the op take and give the types of `original`, with conversions around it. */
static void keep_narrow(mf_op *op, const mf_op *original) {
    MF_EACH (i, op->operands) {
        mf_op *narrow =
            conversion(op->module, mf_operand_value(op, i), mf_operand_type(original, i));
        mf_insert(op->block, op, narrow);
        mf_set_use(op->operands.items[i], mf_result(narrow, 0));
    }
    MF_EACH (i, op->results) {
        mf_value *result = mf_result(op, i);
        mf_op *widen = conversion(op->module, result, result->type);
        mf_insert(op->block, op->next, widen);
        mf_replace_uses(result, mf_result(widen, 0));
        mf_set_use(widen->operands.items[0], result);
        result->type = mf_result_type(original, i);
    }
}

static void widen_values(mf_arena *arena, mf_values values) {
    MF_EACH (i, values)
        values.items[i]->type = widened(arena, values.items[i]->type);
}

static void widen_op(mf_op *op) {
    mf_arena *arena = &op->module->arena;
    widen_values(arena, op->results);
    MF_EACH (i, op->regions)
        MF_EACH (j, op->regions.items[i]->blocks)
            widen_values(arena, op->regions.items[i]->blocks.items[j]->arguments);
    const mf_attr *value = op->results.count ? mf_constant_attr(mf_result(op, 0)) : NULL;
    if (!value || !mf_is_inexact(mf_result_type(op, 0)->element) ||
        (value->kind != MF_ATTR_DENSE && value->kind != MF_ATTR_NUMBER))
        return;
    mf_tensor *narrow =
                  value->kind == MF_ATTR_DENSE ? mf_retain(value->tensor) : mf_attr_tensor(value),
              *wide = refitted(narrow, mf_result_type(op, 0));
    mf_set_attr(op, "value", mf_literal_attr(arena, mf_result_type(op, 0), wide));
    mf_release(narrow);
    mf_release(wide);
}

/* `wide` is a clone of `original`, and goes on to borrow its types. */
static void widen_module(mf_module *wide, const mf_module *original) {
    mf_ops ops = {0};
    MF_WALK (op, wide->root) {
        widen_op(op);
        mf_push(&ops, op);
    }
    int next = 0;
    MF_WALK (twin, original->root) {
        mf_op *op = ops.items[next++];
        if (mf_has_trait(op, MF_FUNCTION) && mf_has_body(op))
            mf_update_signature(op);
        if (op->kind && mf_streq(op->def->name, "bitcast_convert"))
            keep_narrow(op, twin);
    }
    free(ops.items);
}

mf_status mf_results_in_f64(const mf_case *test, const mf_limits *limits, mf_tensors *leaves,
                            mf_error *error) {
    mf_case wide = mf_case_clone(test);
    widen_module(wide.module, test->module);
    MF_EACH (i, test->inputs.items[0])
        mf_replace_input(
            &wide, 0, i,
            refitted(test->inputs.items[0].items[i], mf_signature(wide.entry)->inputs.items[i]));
    mf_status status = mf_verify(wide.module, error);
    if (status == MF_OK)
        status = mf_run_flat(&(mf_run_options){MF_NOMINAL, limits}, wide.entry,
                             &wide.inputs.items[0], leaves, error);
    mf_case_free(&wide);
    return status;
}

double mf_relative_error(const mf_tensor *value, const mf_tensor *reference) {
    double difference = 0, size = 0;
    for (int64_t lane = 0; lane < mf_lanes(reference); lane++) {
        double found = mf_get(value, lane).f, wanted = mf_get(reference, lane).f;
        if (isfinite(found) && isfinite(wanted)) {
            difference = fmax(difference, fabs(found - wanted));
            size = fmax(size, fabs(wanted));
        } else if (found != wanted && !(isnan(found) && isnan(wanted))) {
            return INFINITY;
        }
    }
    return difference > 0 ? difference / size : 0;
}
