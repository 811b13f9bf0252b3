#include "oracles/judge/saved_call.h"

#include "dialect/stablehlo/runtime/lapack.h"

static bool is_made_by(const mf_value *value, const char *name) {
    return value->op && mf_streq(value->op->name, name);
}

/* The number that a constant or a broadcast of one has throughout; or infinity. */
static double splat_of(const mf_value *value) {
    while (is_made_by(value, "stablehlo.broadcast_in_dim"))
        value = mf_operand_value(value->op, 0);
    const mf_attr *attr =
        is_made_by(value, "stablehlo.constant") ? mf_attr_of(value->op, "value") : NULL;
    return attr && attr->kind == MF_ATTR_DENSE && mf_is_splat(attr->tensor)
               ? mf_scalar_number(attr->tensor->element, mf_get(attr->tensor, 0))
               : INFINITY;
}

/* NULL unless `shown`, as the contents of `value`, tells all of `result`. */
static mf_tensor *worked_back(const mf_value *result, const mf_value *value,
                              const mf_tensor *shown) {
    if (!mf_same_element(shown->element, result->type->element) ||
        !mf_dims_equal(shown->shape, mf_shape_of(result->type)))
        return NULL;
    if (value == result)
        return mf_retain(shown);
    if (is_made_by(value, "stablehlo.select") && mf_operand_value(value->op, 1) == result &&
        isnan(splat_of(mf_operand_value(value->op, 2)))) {
        for (int64_t i = 0; i < shown->count; i++)
            if (isnan(mf_get(shown, i).f))
                return NULL;
        return mf_retain(shown);
    }
    if (!is_made_by(value, "stablehlo.subtract") || !mf_is_integer(shown->element) ||
        mf_operand_value(value->op, 0) != result || splat_of(mf_operand_value(value->op, 1)) != 1)
        return NULL;
    mf_tensor *pivots = mf_tensor_copy(shown);
    for (int64_t i = 0; i < shown->count; i++)
        mf_set(pivots, i, (mf_scalar){.u = mf_get(shown, i).u + 1});
    return pivots;
}

/* Results with no NaN come of a call that succeeded. Only getrf then has anything to say. */
static void fill_info(mf_routine routine, const mf_tensor *factors, mf_tensor *info) {
    int64_t columns = factors->shape.at[factors->shape.count - 1],
            rows = factors->shape.at[factors->shape.count - 2];
    for (int64_t batch = 0; routine == MF_GETRF && batch < info->count; batch++)
        for (int64_t i = MF_MIN(rows, columns) - 1; i >= 0; i--)
            if (mf_get(factors, (batch * rows + i) * columns + i).f == 0)
                mf_set(info, batch, (mf_scalar){.i = i + 1});
}

int mf_recover_call(const mf_op *op, const mf_op *exit, const mf_scrutiny *scrutiny,
                    mf_tensors *saved) {
    mf_lapack_call call = mf_lapack_call_of(op);
    int first = saved->count;
    for (int i = 0; call.routine != MF_NOT_LAPACK && i < op->results.count; i++) {
        const mf_value *result = mf_result(op, i);
        mf_tensor *found = NULL;
        for (int j = 0; j < exit->operands.count && !found; j++)
            if (!mf_ignores(scrutiny, j))
                found = worked_back(result, mf_operand_value(exit, j), saved->items[j]);
        bool info = i == op->results.count - 1 && mf_is_integer(result->type->element),
             unset = call.routine == MF_GESDD && (i == 0 || (call.values_only && i > 1));
        if (!found && !info && !unset) {
            while (saved->count > first)
                mf_release(saved->items[--saved->count]);
            break;
        }
        if (!found) {
            found = mf_tensor_new(result->type->element, mf_shape_of(result->type));
            if (info)
                fill_info(call.routine, saved->items[first], found);
        }
        mf_push(saved, found);
    }
    return saved->count > first ? first : -1;
}
