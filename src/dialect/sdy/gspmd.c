/* From Shardy's notation to GSPMD's, as JAX writes that. */
#include "dialect/sdy/sdy.h"
#include "ir/clone.h"
#include "ir/framework.h"

static mf_status refuse(const mf_op *op, mf_error *error) {
    return mf_fail_at(error, MF_UNSUPPORTED, op, "cannot be written in GSPMD's notation");
}

static const mf_attr *in_gspmd(mf_arena *arena, const mf_sharding *sharding) {
    mf_tiling tiling = mf_tiling_of(arena, sharding, NULL);
    return mf_tiling_attr(arena, &tiling);
}

static mf_value *add_call(mf_op *before, const char *target, mf_value *operand, const mf_type *type,
                          const mf_attr *sharding) {
    mf_op *call = mf_insert_new(before, "stablehlo.custom_call", type, &operand, 1);
    mf_set_text(call, "call_target_name", target);
    mf_set_attr(call, "mhlo.sharding", sharding);
    return mf_result(call, 0);
}

static mf_status convert_constraint(mf_op *op, mf_error *error) {
    mf_arena *arena = &op->module->arena;
    mf_shardings list;
    if (!mf_read_shardings(arena, op, mf_attr_of(op, "sharding"), &list) || list.items->unreduced)
        return refuse(op, error);
    mf_value *result = add_call(op, "Sharding", mf_operand_value(op, 0), mf_result_type(op, 0),
                                in_gspmd(arena, list.items));
    mf_buffer config = {0};
    for (int d = 0; d < list.items->rank; d++)
        if (list.items->open >> d & 1)
            mf_appendf(&config, "%s%d", config.length ? "," : "unspecified_dims=[", d);
    if (config.length) {
        mf_append(&config, "]");
        mf_set_text(result->op, "backend_config", config.bytes);
    }
    mf_buffer_free(&config);
    mf_replace_op(op, result->op->results);
    return MF_OK;
}

/* Whether the code, or what it calls, says anything of shardings. */
static bool is_plain_code(const mf_op *root, int calls_left) {
    MF_WALK (op, root) {
        if (mf_starts_with(op->name, "sdy.") && !mf_has_trait(op, MF_TERMINATOR))
            return false;
        if (op->def->flow.kind == MF_FLOW_CALL &&
            !(calls_left && mf_callee(op) && is_plain_code(mf_callee(op), calls_left - 1)))
            return false;
    }
    return true;
}

static mf_status check_manual(const mf_op *op, mf_sdy_manual *manual, mf_error *error) {
    enum { DEEPEST_CALL = 4 };
    return mf_sdy_read_manual(&op->module->arena, op, manual) &&
                   mf_axes_size(manual->axes) == mf_mesh_size(&manual->mesh) &&
                   is_plain_code(op, DEEPEST_CALL)
               ? MF_OK
               : refuse(op, error);
}

/* In one function, XLA would merge a constant of the manual part with its twin outside. */
static mf_op *outline_body(const mf_op *op) {
    mf_op *function = mf_function_new(op->module, "manual_body", false);
    mf_block *block = mf_body(function, 0);
    MF_EACH (i, mf_body(op, 0)->arguments)
        mf_add_argument(block, mf_body(op, 0)->arguments.items[i]->type);
    mf_finish_function(function, (mf_values){0});
    mf_values results = mf_inline_block(mf_body(op, 0), block->arguments, block->last);
    mf_add_operands(block->last, results.items, results.count);
    mf_update_signature(function);
    return function;
}

static void convert_manual(mf_op *op, const mf_sdy_manual *manual) {
    mf_arena *arena = &op->module->arena;
    const mf_attr *own = mf_text_attr(arena, MF_ATTR_STRING, mf_span_of("{manual}"));
    mf_values values = mf_operand_values(op, 0);
    MF_EACH (i, values) {
        mf_value *whole = add_call(op, "Sharding", values.items[i], values.items[i]->type,
                                   in_gspmd(arena, &manual->in.items[i]));
        values.items[i] = add_call(op, "SPMDFullToShardShape", whole,
                                   mf_body(op, 0)->arguments.items[i]->type, own);
    }
    mf_op *call = mf_call_new(outline_body(op));
    mf_add_operands(call, values.items, values.count);
    mf_insert(op->block, op, call);
    values = (mf_values){0};
    MF_EACH (i, call->results)
        mf_push_in(arena, &values, mf_result(call, i));
    MF_EACH (i, values) {
        mf_value *tile = add_call(op, "Sharding", values.items[i], values.items[i]->type, own);
        values.items[i] = add_call(op, "SPMDShardToFullShape", tile, mf_result_type(op, i),
                                   in_gspmd(arena, &manual->out.items[i]));
    }
    mf_replace_op(op, values);
}

static mf_status convert_boundary(mf_op *function, bool result, int count, mf_error *error) {
    mf_arena *arena = &function->module->arena;
    for (int i = 0; i < count; i++) {
        const mf_attr *old = mf_boundary_attr(function, result, i, "sdy.sharding");
        mf_shardings list;
        if (!old)
            continue;
        if (!mf_read_shardings(arena, function, old, &list) || list.count != 1 ||
            list.items->unreduced)
            return refuse(function, error);
        mf_set_boundary_attr(function, result, i, "sdy.sharding", NULL);
        mf_set_boundary_attr(function, result, i, "mhlo.sharding", in_gspmd(arena, list.items));
    }
    return MF_OK;
}

/* Leaves every op where it is. */
static mf_status convert_attrs(mf_op *op, mf_error *error) {
    mf_arena *arena = &op->module->arena;
    mf_mesh mesh;
    mf_axes axes;
    if (mf_read_group_axes(arena, op, mf_attr_of(op, "replica_groups"), &mesh, &axes))
        mf_set_attr(op, "replica_groups", mf_group_table_attr(arena, &mesh, axes));
    if (mf_is_named(op, "sdy.manual_computation"))
        return check_manual(op, &(mf_sdy_manual){0}, error);
    if (!mf_has_trait(op, MF_FUNCTION))
        return mf_attr_of(op, "sdy.sharding") ? refuse(op, error) : MF_OK;
    MF_TRY(convert_boundary(op, false, mf_signature(op)->inputs.count, error));
    return convert_boundary(op, true, mf_signature(op)->results.count, error);
}

static mf_status convert_op(mf_op *op, mf_error *error) {
    mf_sdy_manual manual;
    if (mf_is_constraint(op))
        return convert_constraint(op, error);
    if (op->def->eval != mf_sdy_eval_manual || !mf_sdy_read_manual(&op->module->arena, op, &manual))
        return refuse(op, error);
    convert_manual(op, &manual);
    return MF_OK;
}

mf_status mf_sdy_to_gspmd(mf_module *module, mf_error *error) {
    mf_ops ops = {0}, meshes = {0};
    int64_t partitions = mf_count_partitions(module);
    MF_WALK (op, module->root) {
        MF_TRY(convert_attrs(op, error));
        if (mf_starts_with(op->name, "sdy.") && !mf_has_trait(op, MF_TERMINATOR))
            mf_push_in(&module->arena, mf_symbol_name(op) ? &meshes : &ops, op);
    }
    MF_EACH (i, ops)
        MF_TRY(convert_op(ops.items[i], error));
    MF_EACH (i, meshes)
        mf_erase(meshes.items[i]);
    if (partitions > 1)
        mf_set_partitions(module, (int)partitions);
    return MF_OK;
}
