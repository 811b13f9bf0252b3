/* The driver of the step. It replaces each outermost StableHLO op where it stands, and converts
 * values on their way from and to the ops of other dialects. */
#include "ir/sweep.h"
#include "lower/loops/loops.h"
#include "lower/steps.h"

struct mf_loops {
    mf_counters *log;
    mf_values lowered; /* by the id of the original value */
};

static const mf_loop_row *const tables[] = {mf_elementwise_rows, mf_layout_rows,
                                            mf_indexing_rows,    mf_reduction_rows,
                                            mf_contraction_rows, mf_control_rows};

bool mf_is_lowered_to_loops(const mf_op *op) {
    return mf_starts_with(op->name, "stablehlo.") || mf_starts_with(op->name, "mhlo.") ||
           mf_starts_with(op->name, "chlo.");
}

static const mf_loop_row *find_row(const mf_op *op) {
    /* CHLO has no lowering, and some of its names are StableHLO's too. */
    for (int i = 0; i < MF_COUNT(tables) && op->kind && !mf_starts_with(op->name, "chlo."); i++)
        for (const mf_loop_row *row = tables[i]; row->name; row++)
            if (mf_streq(row->name, op->def->name) ||
                (row->alias && mf_streq(row->alias, op->def->name)))
                return row;
    return NULL;
}

void mf_log_loop_rows(mf_counters *log) {
    for (int i = 0; i < MF_COUNT(tables); i++)
        for (const mf_loop_row *row = tables[i]; row->name; row++)
            mf_log_row(log, mf_to_loops_pass.name, row->name, 0);
}

static const mf_type *first_unsuitable_type(const mf_op *op) {
    for (int i = -op->results.count; i < op->operands.count; i++) {
        const mf_type *type = i < 0 ? mf_result_type(op, -1 - i) : mf_operand_type(op, i);
        if (!mf_is_tensor(type) || !mf_has_lowered_element(type) || type->encoding)
            return type;
    }
    /* Only a loop's regions take more than single elements. */
    for (int i = 0; i < op->regions.count && op->def->flow.kind != MF_FLOW_LOOP; i++)
        MF_EACH (k, mf_body(op, i)->arguments)
            if (mf_body(op, i)->arguments.items[k]->type->rank != 0)
                return mf_body(op, i)->arguments.items[k]->type;
    return NULL;
}

bool mf_lowers_to_loops(const mf_op *op) {
    if (!mf_is_lowered_to_loops(op))
        return true;
    return (mf_has_trait(op, MF_TERMINATOR) || find_row(op)) && !first_unsuitable_type(op) &&
           !mf_is_unread_constant(op);
}

int64_t mf_lowered_trips(const mf_op *op) {
    const mf_loop_row *row = mf_is_lowered_to_loops(op) ? find_row(op) : NULL;
    int64_t trips = row && row->trips ? row->trips(op) : 1;
    for (int i = -op->results.count; i < op->operands.count; i++) {
        const mf_type *type = i < 0 ? mf_result_type(op, -1 - i) : mf_operand_type(op, i);
        trips = mf_is_static(type) ? MF_MAX(trips, mf_count_of(type)) : trips;
    }
    return trips;
}

static mf_status check_op(const mf_op *op, mf_error *error) {
    const mf_op *parent = mf_parent(op);
    if (!mf_is_lowered_to_loops(op) && op->regions.count && mf_is_lowered_to_loops(parent))
        return mf_fail_at(error, MF_UNSUPPORTED, op, "cannot be lowered inside '%s'", parent->name);
    if (mf_lowers_to_loops(op))
        return MF_OK;
    const mf_type *type = find_row(op) ? first_unsuitable_type(op) : NULL;
    return type ? mf_fail_at(error, MF_UNSUPPORTED, op, "has no lowering for %s",
                             mf_type_text(type).text)
                : mf_fail_at(error, MF_UNSUPPORTED, op, "has no lowering");
}

static mf_value **slot_of(mf_loops *step, const mf_value *original) {
    while (step->lowered.count <= original->id)
        mf_push(&step->lowered, NULL);
    return &step->lowered.items[original->id];
}

static const mf_type *lowered_type(mf_builder *b, const mf_type *type) {
    return mf_built_type(b, mf_signless(type->element), mf_shape_of(type));
}

static bool changes_type(const mf_type *type) {
    return mf_is_tensor(type) && mf_has_lowered_element(type) && !type->encoding;
}

static mf_value *with_element(mf_builder *b, mf_value *tensor, mf_element element) {
    return mf_same_element(tensor->type->element, element)
               ? tensor
               : mf_build_cast(b, "tensor.bitcast", tensor, element);
}

static mf_value *adopt(mf_builder *b, mf_value *value) {
    if (!changes_type(value->type))
        return value;
    value = with_element(b, value, mf_signless(value->type->element));
    return value->type->rank ? value : mf_build_extract(b, value, NULL);
}

static mf_value *restore(mf_builder *b, mf_value *value, const mf_type *type) {
    if (!changes_type(type))
        return value;
    if (type->rank == 0) {
        const mf_type *boxed = mf_with_element(b->arena, type, value->type->element);
        value = mf_result(mf_build_op(b, "tensor.from_elements", boxed, &value, 1), 0);
    }
    return with_element(b, value, type->element);
}

/* A value from outside is converted where it is defined, which serves all its uses. */
static mf_value *lowered(mf_loops *step, mf_value *value) {
    if (!*slot_of(step, value)) {
        mf_builder b = mf_builder_at(value->op ? value->op->next : value->block->first);
        *slot_of(step, value) = adopt(&b, value);
    }
    return *slot_of(step, value);
}

static mf_values lowered_operands(mf_loops *step, const mf_op *op) {
    mf_values values = {0};
    MF_EACH (i, op->operands)
        mf_push_in(&op->module->arena, &values, lowered(step, mf_operand_value(op, i)));
    return values;
}

/* An op of another dialect, such as a call, inside a StableHLO region. */
static mf_values keep_op(mf_loops *step, mf_builder *b, const mf_op *op) {
    mf_values operands = lowered_operands(step, op), results = {0};
    MF_EACH (i, operands)
        operands.items[i] = restore(b, operands.items[i], mf_operand_type(op, i));
    mf_op *copy = mf_build_op(b, op->name, NULL, operands.items, operands.count);
    copy->attrs = mf_copy_fields(b->arena, op->attrs);
    MF_EACH (i, op->results)
        mf_push_in(b->arena, &results, adopt(b, mf_add_result(copy, mf_result_type(op, i))));
    return results;
}

static mf_values lower_op(mf_loops *step, mf_builder *b, const mf_op *op) {
    mf_lowering at = {b, step, op, find_row(op), lowered_operands(step, op).items};
    mf_values results = {0};
    bool empty = op->results.count > 0;
    MF_EACH (i, op->results) {
        mf_push_in(b->arena, &at.types, lowered_type(b, mf_result_type(op, i)));
        at.type = at.types.items[0];
        empty &= mf_count_of(at.types.items[i]) == 0;
    }
    if (empty) {
        MF_EACH (i, at.types)
            mf_push_in(b->arena, &results, mf_build_empty(b, at.types.items[i]));
        return results;
    }
    mf_log_row(step->log, mf_to_loops_pass.name, at.row->name, 1);
    if (at.row->many)
        return at.row->many(&at);
    return mf_values_of(b, (mf_value *[]){at.row->one(&at)}, 1);
}

mf_values mf_lower_region(const mf_lowering *at, int region, mf_values arguments) {
    const mf_block *block = mf_body(at->op, region);
    MF_EACH (i, arguments)
        *slot_of(at->step, block->arguments.items[i]) = arguments.items[i];
    for (const mf_op *op = block->first; op != block->last; op = op->next) {
        mf_values results = (mf_is_lowered_to_loops(op) ? lower_op : keep_op)(at->step, at->b, op);
        MF_EACH (i, results)
            *slot_of(at->step, mf_result(op, i)) = results.items[i];
    }
    return lowered_operands(at->step, block->last);
}

mf_values mf_lower_combiner(const mf_lowering *at, int region, mf_values left, mf_values right) {
    mf_values arguments = mf_values_of(at->b, left.items, left.count);
    MF_EACH (i, right)
        mf_push_in(at->b->arena, &arguments, right.items[i]);
    return mf_lower_region(at, region, arguments);
}

/* Conversions of the values that the op uses must not land among what replaces it. */
static void adopt_captures(mf_loops *step, const mf_op *root) {
    for (const mf_op *op = root; op; op = mf_next_within(op, root))
        MF_EACH (i, op->operands) {
            mf_value *value = mf_operand_value(op, i);
            if (!mf_is_defined_within(value, root))
                lowered(step, value);
        }
}

static void replace_op(mf_loops *step, mf_op *op) {
    adopt_captures(step, op);
    mf_builder b = mf_builder_at(op);
    mf_values results = lower_op(step, &b, op);
    MF_EACH (i, results) {
        mf_value *restored = restore(&b, results.items[i], mf_result_type(op, i));
        *slot_of(step, restored) = results.items[i];
        mf_replace_uses(mf_result(op, i), restored);
    }
    mf_erase(op);
}

static mf_status lower_to_loops(mf_pass_run *run) {
    mf_loops step = {run->counters};
    mf_ops outermost = {0};
    MF_WALK (op, run->module->root)
        MF_TRY(check_op(op, run->error));
    MF_WALK (op, run->module->root)
        if (mf_is_lowered_to_loops(op) && !mf_is_lowered_to_loops(mf_parent(op)))
            mf_push(&outermost, op);
    mf_status status = MF_OK;
    for (int i = 0; i < outermost.count && status == MF_OK; i++)
        if (!outermost.items[i]->next)
            status = mf_fail_at(run->error, MF_UNSUPPORTED, outermost.items[i],
                                "cannot be lowered at the end of a block of another dialect");
    for (int i = 0; i < outermost.count && status == MF_OK; i++)
        replace_op(&step, outermost.items[i]);
    run->changed = outermost.count && status == MF_OK;
    if (run->changed)
        mf_sweep_ops(run->module->root, false);
    free(outermost.items);
    free(step.lowered.items);
    return status;
}

const mf_pass mf_to_loops_pass = {
    "stablehlo-to-loops", "Lowers StableHLO to scf, arith, math and tensor", lower_to_loops};
