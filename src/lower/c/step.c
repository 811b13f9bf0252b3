/* The driver of the step: which ops it takes, where values live, and the order of functions. */
#include "ir/function.h"
#include "ir/infer.h"
#include "lower/c/emitter.h"
#include "lower/steps.h"

/* Compilers reach static data by 32-bit offsets. */
#define MOST_BYTES (INT64_C(1) << 30)
#define STEP "loops-to-c"

static const mf_c_row *const tables[] = {mf_c_tensor_rows, mf_c_control_rows, mf_c_scalar_rows};

static const mf_c_row *find_row(const mf_op *op) {
    for (int i = 0; i < MF_COUNT(tables); i++)
        for (const mf_c_row *row = tables[i]; row->name; row++)
            if (mf_streq(row->name, op->name) || (row->alias && mf_streq(row->alias, op->name)))
                return row;
    return NULL;
}

static bool has_code(const mf_c_row *row) {
    return row->emit || row->values[0];
}

void mf_log_c_rows(mf_counters *log) {
    for (int i = 0; i < MF_COUNT(tables); i++)
        for (const mf_c_row *row = tables[i]; row->name; row++)
            if (has_code(row))
                mf_log_row(log, STEP, row->name, 0);
}

static mf_status check_values(const mf_op *op, mf_values values, mf_error *error) {
    MF_EACH (i, values)
        if (!mf_has_lowered_element(values.items[i]->type))
            return mf_fail_at(error, MF_UNSUPPORTED, op, "has no lowering to C for %s",
                              mf_type_text(values.items[i]->type).text);
    return MF_OK;
}

/* Operands are checked where they are defined. */
static mf_status check_op(const mf_op *op, const mf_c_row *row, mf_error *error) {
    if ((!row && !mf_has_trait(op, MF_FUNCTION)) || mf_is_unread_constant(op))
        return mf_fail_at(error, MF_UNSUPPORTED, op, "has no lowering to C");
    if (mf_attr_of(op, "roundingmode"))
        return mf_fail_at(error, MF_UNSUPPORTED, op, "has no lowering to C with a rounding mode");
    MF_EACH (i, op->regions)
        MF_EACH (j, op->regions.items[i]->blocks)
            MF_TRY(check_values(op, op->regions.items[i]->blocks.items[j]->arguments, error));
    return check_values(op, op->results, error);
}

bool mf_lowers_to_c(const mf_op *op) {
    if (mf_is_lowered_to_hlo(op))
        return mf_lowers_to_hlo(op);
    if (mf_is_lowered_to_loops(op))
        return mf_lowers_to_loops(op);
    MF_EACH (i, op->operands)
        if (!mf_has_lowered_element(mf_operand_type(op, i)))
            return false;
    return check_op(op, find_row(op), &(mf_error){0}) == MF_OK;
}

static void declare_static(mf_emitter *e, const mf_value *value) {
    mf_buffer *out = e->out;
    e->out = &e->globals;
    e->cells = mf_size_add(e->cells, mf_c_count(value));
    mf_c_put(e, mf_is_tensor(value->type) ? "static U %v[%d];\n" : "static U %v;\n", value,
             MF_MAX(mf_c_count(value), 1));
    e->out = out;
}

mf_value *mf_c_variable(mf_emitter *e, const mf_type *type) {
    mf_value *value = MF_NEW(&e->arena, mf_value);
    *value = (mf_value){type, .id = e->next_id++};
    declare_static(e, value);
    return value;
}

static void declare(mf_emitter *e, const mf_value *value, bool is_static) {
    MF_EACH_USE (use, value)
        e->uses_left[value->id]++;
    if (e->lender[value->id] || mf_constant_attr(value))
        return;
    if (is_static || mf_is_tensor(value->type))
        declare_static(e, value);
    else
        mf_c_put(e, "U %v;\n", value);
}

/* Ops are visited in order, so at its last use a value has one use left. */
static void borrow(mf_emitter *e, const mf_value *borrower, const mf_op *op, int operand) {
    const mf_value *value = mf_operand_value(op, operand);
    if (mf_is_tensor(value->type) && !mf_constant_attr(value) && e->uses_left[value->id] == 1 &&
        mf_defining_block(value) == op->block && op->block->region->blocks.count == 1)
        e->lender[borrower->id] = value;
}

/* A loop whose results may take over its operands keeps them in its block arguments throughout. */
static void place_values(mf_emitter *e, const mf_op *op, const mf_c_row *row) {
    int first = row ? row->in_place - 1 : -1;
    for (int i = 0; first >= 0 && i < op->results.count; i++) {
        const mf_value *holder = mf_result(op, i);
        if (op->regions.count) {
            mf_values arguments = mf_body(op, 0)->arguments;
            holder = arguments.items[arguments.count - op->results.count + i];
            e->lender[mf_result(op, i)->id] = holder;
        }
        borrow(e, holder, op, first + i);
    }
    MF_EACH (i, op->operands)
        e->uses_left[mf_operand_value(op, i)->id]--;
    MF_EACH (i, op->results)
        declare(e, mf_result(op, i), false);
    MF_EACH (i, op->regions)
        MF_EACH (j, op->regions.items[i]->blocks) {
            mf_values arguments = op->regions.items[i]->blocks.items[j]->arguments;
            MF_EACH (k, arguments)
                declare(e, arguments.items[k], mf_has_trait(op, MF_FUNCTION));
        }
}

static void emit_op(mf_emitter *e, const mf_op *op) {
    const mf_c_row *row = find_row(op);
    if (has_code(row))
        mf_log_row(e->log, STEP, row->name, 1);
    if (row->emit)
        row->emit(e, op);
    for (int i = 0; !row->emit && i < op->results.count; i++)
        mf_c_compute(e, op, i, row->values[i]);
}

const mf_op *mf_c_block(mf_emitter *e, const mf_block *block) {
    for (const mf_op *op = block->first; op != block->last; op = op->next)
        emit_op(e, op);
    /* A terminator that never hands values back, such as a branch, has code of its own. */
    if (find_row(block->last)->emit)
        emit_op(e, block->last);
    return block->last;
}

void mf_c_region(mf_emitter *e, const mf_region *region, mf_values results) {
    int outer = e->first_label, first = e->next_label, count = region->blocks.count;
    e->first_label = first;
    e->next_label += count + 1;
    MF_EACH (i, region->blocks) {
        mf_c_put(e, i ? "b%i:\n" MF_C_BURN : "", first + i);
        const mf_op *last = mf_c_block(e, region->blocks.items[i]);
        if (!last->def->eval) {
            mf_c_assign(e, results, last, 0);
            mf_c_put(e, count > 1 ? "goto b%i;\n" : "", first + count);
        }
    }
    mf_c_put(e, count > 1 ? "b%i:;\n" : "", first + count);
    e->first_label = outer;
}

int mf_c_find_function(const mf_emitter *e, const mf_op *function) {
    MF_EACH (i, e->functions)
        if (e->functions.items[i].op == function)
            return i;
    return -1;
}

static mf_status check_function(const mf_op *function, mf_error *error) {
    if (!mf_has_body(function))
        return mf_fail_at(error, MF_UNSUPPORTED, function, "has no body to lower to C");
    MF_TRY(check_op(function, NULL, error));
    MF_WALK (op, function) {
        const mf_c_row *row = find_row(op);
        if (!row || (row->values[0] && mf_is_tensor(mf_result_type(op, 0))))
            return mf_fail_at(error, MF_UNSUPPORTED, op, "has no lowering to C");
        MF_TRY(check_op(op, row, error));
    }
    return MF_OK;
}

/* Each function comes after those that it calls. */
static mf_status emit_function(mf_emitter *e, const mf_op *function, int64_t depth_left,
                               mf_error *error) {
    int number = mf_c_find_function(e, function);
    if (number >= 0 && e->functions.items[number].finished)
        return MF_OK;
    if (number >= 0 || depth_left == 0)
        return mf_fail_at(error, MF_UNSUPPORTED, function, "has no lowering to C, because %s",
                          number >= 0 ? "it is recursive" : "calls nest too deeply");
    MF_TRY(check_function(function, error));
    number = e->functions.count;
    mf_values results = {0};
    MF_EACH (i, mf_signature(function)->results)
        mf_push_in(&e->arena, &results, mf_c_variable(e, mf_signature(function)->results.items[i]));
    mf_push_in(&e->arena, &e->functions, (mf_c_function){function, results});
    MF_WALK (op, function)
        if (op->def->flow.kind == MF_FLOW_CALL)
            MF_TRY(emit_function(e, mf_callee(op), depth_left - 1, error));
    mf_c_put(e, "\nstatic int f%i(void) {\n", number);
    for (const mf_op *op = function; op; op = mf_next_within(op, function))
        place_values(e, op, find_row(op));
    mf_c_region(e, function->regions.items[0], results);
    mf_c_put(e, "return RETURNED;\n}\n");
    e->functions.items[number].finished = true;
    return MF_OK;
}

static void emit_transfers(mf_emitter *e, mf_values values, bool inwards) {
    int64_t offset = 0;
    MF_EACH (i, values) {
        const mf_value *value = values.items[i];
        const char *address = mf_is_tensor(value->type) ? "" : "&";
        if (inwards)
            mf_c_put(e, "copy(%s%v, inputs + %d, %d);\n", address, value, offset,
                     mf_c_count(value));
        else
            mf_c_put(e, "copy(outputs + %d, %s%v, %d);\n", offset, address, value,
                     mf_c_count(value));
        offset = mf_size_add(offset, mf_c_count(value));
    }
}

static mf_status emit_program(mf_emitter *e, const mf_op *entry, const mf_limits *limits,
                              mf_error *error) {
    MF_TRY(emit_function(e, entry, limits->of[MF_LIMIT_NESTING], error));
    if (mf_size_multiply(e->cells, 8) > MF_MIN(limits->of[MF_LIMIT_MEMORY], MOST_BYTES))
        return mf_fail_at(error, MF_UNSUPPORTED, entry, "needs too much static memory in C");
    mf_c_put(e, "\nint misfold_run(const U *inputs, U *outputs, I given) {\nfuel = given;\n");
    emit_transfers(e, mf_body(entry, 0)->arguments, true);
    mf_c_put(e, "int ending = f0();\n");
    emit_transfers(e, e->functions.items[0].results, false);
    mf_c_put(e, "return ending;\n}\n");
    return MF_OK;
}

mf_status mf_emit_c(const mf_op *entry, const mf_limits *limits, mf_counters *log, mf_buffer *out,
                    mf_error *error) {
    size_t values = (size_t)entry->module->value_count;
    mf_emitter e = {.log = log, .next_id = (int)values};
    e.out = &e.code;
    e.lender = mf_arena_alloc(&e.arena, values * sizeof(const mf_value *));
    e.uses_left = mf_arena_alloc(&e.arena, values * sizeof *e.uses_left);
    mf_status status = emit_program(&e, entry, limits, error);
    if (status == MF_OK) {
        mf_c_prelude(out, e.code.bytes);
        mf_append(out, mf_buffer_text(&e.globals));
        mf_append(out, e.code.bytes);
    }
    mf_buffer_free(&e.globals);
    mf_buffer_free(&e.code);
    mf_arena_free(&e.arena);
    return status;
}
