/* The driver of the step. It first brings the module into one form: no graphs, no functions named
 * by loops and branches, and every shape that can be inferred. */
#include "dialect/tf/nn/window.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "lower/steps.h"
#include "lower/tf/lowering.h"

static const mf_tf_lowering_row *const tables[] = {mf_tf_formula_rows, mf_tf_layout_rows,
                                                   mf_tf_contraction_rows};

bool mf_is_lowered_to_hlo(const mf_op *op) {
    return mf_starts_with(op->name, "tf.") || mf_starts_with(op->name, "tf_");
}

static const mf_tf_lowering_row *find_row(const mf_op *op) {
    for (int i = 0; i < MF_COUNT(tables) && op->def->signature; i++)
        for (const mf_tf_lowering_row *row = tables[i]; row->names; row++)
            if (mf_has_word(row->names, op->def->name))
                return row;
    return NULL;
}

static void log_row(mf_counters *log, const mf_tf_lowering_row *row, int uses) {
    char first[40] = "";
    memcpy(first, row->names, strcspn(row->names, " "));
    mf_log_row(log, mf_to_hlo_pass.name, first, uses);
}

void mf_log_hlo_rows(mf_counters *log) {
    for (int i = 0; i < MF_COUNT(tables); i++)
        for (const mf_tf_lowering_row *row = tables[i]; row->names; row++)
            log_row(log, row, 0);
}

/* It must hold, or be about to be lowered to, a constant. */
static bool is_known(const mf_value *value) {
    return mf_constant_attr(value) ||
           (mf_is_named(value->op, "tf.Shape") && mf_is_static(mf_operand_type(value->op, 0)));
}

/* NULL if there is none. */
static const char *obstacle_to(const mf_op *op) {
    mf_inference in = {.op = op};
    if (mf_has_trait(op, MF_TERMINATOR))
        return NULL;
    if (!find_row(op) && !mf_tf_control_of(op))
        return "has no lowering";
    for (int i = -op->results.count; i < op->operands.count; i++) {
        const mf_type *type = i < 0 ? mf_result_type(op, -1 - i) : mf_operand_type(op, i);
        if (!mf_has_lowered_element(type) || type->rank == MF_MAX_RANK)
            return "has no lowering for a handle, a dynamic shape or this type";
        if (i >= 0 && mf_value_slot(&in, i) && !is_known(mf_operand_value(op, i)))
            return "has no lowering unless its shape operands are constants";
    }
    bool strange =
        (op->def->computes && !(mf_type_class(mf_main_type(op)) & op->def->computes)) ||
        mf_is_unread_constant(op) || mf_tf_int(op, "Truncate") ||
        mf_tf_int(op, "data_format") > MF_TF_NCDHW ||
        (mf_attr_of(op, "incompatible_shape_error") && !mf_tf_int(op, "incompatible_shape_error"));
    return strange ? "has no lowering for these types and attributes" : NULL;
}

bool mf_lowers_to_hlo(const mf_op *op) {
    return !mf_is_lowered_to_hlo(op) || !obstacle_to(op);
}

/* Rows rely on what inference checks, now that every shape operand is a constant. */
static mf_status lower_op(mf_op *op, mf_counters *log, mf_error *error) {
    mf_tf_lowering at = {op, &op->module->arena, find_row(op)};
    MF_TRY(mf_verify_op(op, error));
    mf_inference in = mf_hlo_inference(&at);
    mf_dims entries;
    for (const char *const *name = MF_WORDS("strides", "dilations", "ksize");
         *name && mf_attr_of(op, "padding"); name++)
        if (mf_tf_spatial_attr(&in, *name, mf_operand_type(op, 0)->rank, &entries) != MF_OK)
            return mf_fail(error, MF_UNSUPPORTED, op->location, "%s", in.error->message);
    log_row(log, at.row, 1);
    (at.row->lower ? at.row->lower : mf_hlo_lower_formula)(&at);
    assert(at.results.count == op->results.count);
    mf_replace_op(op, at.results);
    return MF_OK;
}

static bool is_lowered(const mf_op *op) {
    return mf_is_lowered_to_hlo(op) && !mf_has_trait(op, MF_TERMINATOR);
}

static mf_status lower_to_hlo(mf_pass_run *run) {
    mf_module *module = run->module;
    mf_pass_run preparation = {.module = module, .error = run->error, .options = ""};
    run->changed = mf_tf_collect(module, is_lowered).count > 0;
    if (!run->changed)
        return MF_OK;
    mf_tf_lift_graphs(module);
    MF_TRY(mf_tf_shape_inference_pass.run(&preparation));
    MF_TRY(mf_tf_to_regions_pass.run(&preparation));
    mf_ops ops = mf_tf_collect(module, is_lowered);
    MF_EACH (i, ops)
        if (obstacle_to(ops.items[i]))
            return mf_fail_at(run->error, MF_UNSUPPORTED, ops.items[i], "%s",
                              obstacle_to(ops.items[i]));
    MF_EACH (i, ops)
        MF_TRY(lower_op(ops.items[i], run->counters, run->error));
    mf_sweep_ops(module->root, false);
    /* TensorFlow casts between shapes on the way into and out of a region, and StableHLO does not.
     */
    return mf_verify(module, run->error);
}

const mf_pass mf_to_hlo_pass = {"tf-to-stablehlo", "Lowers tf of static shapes to StableHLO",
                                lower_to_hlo};
