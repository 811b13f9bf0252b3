#include "eval/interpreter.h"

#include "base/activity.h"
#include "compute/shake.h"
#include "eval/grid.h"
#include "eval/memref.h"
#include "eval/trace.h"
#include "ir/verify.h"

enum { HELD = -1, MOST_USES_COUNTED = 16 };

void mf_frame_start(mf_frame *frame, const mf_run_options *options, mf_error *error) {
    *frame = (mf_frame){
        .numerics = {.latitude = options->latitude}, .options = *options, .error = error};
}

static int64_t footprint(const mf_tensor *tensor) {
    return (int64_t)mf_data_size(tensor) + (tensor->planes ? mf_bounds_size(tensor) : 0);
}

/* Hands the slot's reference to the caller. */
static mf_tensor *vacate(mf_frame *frame, mf_slot *slot) {
    mf_tensor *contents = slot->contents;
    frame->bytes -= slot->bytes;
    *slot = (mf_slot){0};
    return contents;
}

static void drop_slots(mf_frame *frame) {
    MF_EACH (i, frame->slots)
        mf_release(vacate(frame, &frame->slots.items[i]));
    free(frame->slots.items);
}

void mf_frame_end(mf_frame *frame) {
    mf_end_activity();
    MF_EACH (i, frame->kept)
        mf_release(frame->kept.items[i].contents);
    free(frame->kept.items);
    mf_release(frame->state);
    mf_release(frame->accesses);
    if (frame->background)
        frame->background->end(frame);
    mf_free_memory(frame);
    drop_slots(frame);
    free(frame->held.items);
    free(frame->calls.items);
    mf_tensors_free(&frame->passed);
    mf_arena_free(&frame->scratch);
}

/* Only uses in the value's own block are sure to happen exactly once each. */
static int count_uses(const mf_value *value) {
    const mf_block *home = mf_defining_block(value);
    int count = 0;
    MF_EACH_USE (use, value)
        if (use->user->block != home || ++count > MOST_USES_COUNTED)
            return HELD;
    return count;
}

static void add_slots(mf_frame *frame, int count) {
    while (frame->slots.count < count)
        mf_push(&frame->slots, (mf_slot){0});
}

static inline mf_slot *slot_of(mf_frame *frame, const mf_value *value) {
    if (frame->slots.count <= value->id)
        add_slots(frame, value->id + 1);
    return &frame->slots.items[value->id];
}

mf_status mf_bind(mf_frame *frame, const mf_value *value, mf_tensor *contents) {
    if (frame->diverted) {
        mf_push(frame->diverted, contents);
        return MF_OK;
    }
    const mf_op *op = value->op ? value->op : value->block->region->op;
    bool memref = value->type->contents;
    if (!(memref && mf_is_tuple(contents)) && !mf_conforms(contents, value->type)) {
        mf_fail_at(frame->error, MF_INVALID, op, "has %s at run time where its type says %s",
                   mf_value_type_text(contents).text, mf_type_text(value->type).text);
        mf_release(contents);
        return MF_INVALID;
    }
    if (memref && !mf_is_tuple(contents) && mf_lend(frame, op, value->type, &contents) != MF_OK) {
        mf_release(contents);
        return frame->error->status;
    }
    if (mf_is_shaken(frame->options.latitude) && !memref)
        contents = mf_settle(frame->options.latitude, contents);
    if (frame->options.observe)
        frame->options.observe(frame->options.context, value, contents);
    mf_slot *slot = slot_of(frame, value);
    int uses = frame->keeps_values ? HELD : count_uses(value);
    if (uses == HELD && !slot->contents && !frame->keeps_values)
        mf_push(&frame->held, value->id);
    if (slot->contents)
        mf_release(vacate(frame, slot));
    if (uses == 0) {
        mf_release(contents);
        return MF_OK;
    }
    *slot = (mf_slot){contents, uses, footprint(contents)};
    frame->bytes += slot->bytes;
    return MF_OK;
}

mf_status mf_bind_for_loop(mf_frame *frame, const mf_value *value, mf_tensor *contents) {
    MF_TRY(mf_bind(frame, value, contents));
    mf_slot *slot = slot_of(frame, value);
    if (slot->uses_left > 0) {
        slot->uses_left = HELD;
        mf_push(&frame->held, value->id);
    }
    return MF_OK;
}

/* Takes over the values, and leaves the list empty. */
static mf_status bind_all(mf_frame *frame, const mf_op *op, mf_values targets, mf_tensors *values) {
    mf_status status = MF_OK;
    if (targets.count != values->count)
        status = mf_fail_at(frame->error, MF_INVALID, op, "gets %d values where it needs %d",
                            values->count, targets.count);
    MF_EACH (i, *values) {
        if (status == MF_OK)
            status = mf_bind(frame, targets.items[i], values->items[i]);
        else
            mf_release(values->items[i]);
    }
    values->count = 0;
    return status;
}

mf_tensor *mf_take_operand(mf_frame *frame, const mf_op *op, int index) {
    mf_slot *slot = &frame->slots.items[mf_operand_value(op, index)->id];
    assert(slot->contents);
    return slot->uses_left == 1 ? vacate(frame, slot) : mf_retain(slot->contents);
}

void mf_take_operands(mf_frame *frame, const mf_op *op, int first, int end, mf_tensors *values) {
    for (int i = first; i < end; i++)
        mf_push(values, mf_take_operand(frame, op, i));
}

static void retire_operands(mf_frame *frame, const mf_op *op) {
    MF_EACH (i, op->operands) {
        mf_slot *slot = &frame->slots.items[mf_operand_value(op, i)->id];
        if (slot->uses_left > 0 && --slot->uses_left == 0)
            mf_release(vacate(frame, slot));
    }
}

void mf_keep_value(mf_frame *frame, const mf_op *op, const mf_tensor *contents) {
    mf_push(&frame->kept, (mf_kept_value){op, mf_retain(contents)});
    mf_count_kept(frame, contents);
}

void mf_count_kept(mf_frame *frame, const mf_tensor *contents) {
    frame->bytes += footprint(contents) + (int64_t)sizeof *contents;
}

mf_dims mf_result_shape(const mf_frame *frame, const mf_op *op, int index) {
    return mf_shape_of(frame->inferred_op == op ? frame->inferred.items[index]
                                                : mf_result_type(op, index));
}

mf_status mf_yield(mf_frame *frame, const mf_op *op, mf_tensor *result) {
    assert(op->results.count == 1);
    return mf_bind(frame, mf_result(op, 0), result);
}

mf_status mf_yield_all(mf_frame *frame, const mf_op *op, mf_tensors *results) {
    mf_status status = bind_all(frame, op, op->results, results);
    mf_tensors_free(results);
    return status;
}

static mf_status exceeded(mf_frame *frame, const mf_op *op, mf_limit limit, const char *subject) {
    mf_status status =
        mf_exceeded(frame->options.limits, limit, subject, op->location, frame->error);
    return mf_fail(frame->error, status, op->location, "at '%s', %s", op->name,
                   frame->error->message);
}

mf_status mf_count_step(mf_frame *frame, const mf_op *op) {
    return ++frame->steps > frame->options.limits->of[MF_LIMIT_STEPS]
               ? exceeded(frame, op, MF_LIMIT_STEPS, "the run")
               : MF_OK;
}

mf_status mf_spend(mf_frame *frame, const mf_op *op, int64_t work) {
    assert(work >= 0);
    frame->work = mf_size_add(frame->work, work);
    return frame->work > frame->options.limits->of[MF_LIMIT_WORK]
               ? exceeded(frame, op, MF_LIMIT_WORK, "the run")
               : MF_OK;
}

mf_status mf_afford(mf_frame *frame, const mf_op *op, mf_element element, mf_dims shape) {
    const int64_t *limits = frame->options.limits->of;
    int64_t count = mf_dims_product(shape), size = (int64_t)mf_element_size(element);
    if (count > limits[MF_LIMIT_ELEMENTS])
        return exceeded(frame, op, MF_LIMIT_ELEMENTS, "a tensor");
    if (mf_is_inexact(element) && frame->numerics.latitude != MF_NOMINAL &&
        !mf_has_trait(op, MF_CONSTANT))
        size += mf_parts(element) * (int64_t)sizeof(mf_bound);
    if (frame->bytes + count * size > limits[MF_LIMIT_MEMORY])
        return exceeded(frame, op, MF_LIMIT_MEMORY, "the run");
    return mf_spend(frame, op, count);
}

static mf_status require_exact(mf_frame *frame, const mf_op *op, const mf_tensor *value,
                               const char *what) {
    mf_bound bound = mf_least_known(value);
    if (bound.state == MF_EXACT)
        return MF_OK;
    if (!mf_is_open(&bound))
        return mf_fail_at(frame->error, MF_UNDECIDED, op, "has %s that rounding can change", what);
    const mf_op *origin = bound.origin;
    bool poison = bound.state == MF_POISON;
    return mf_fail_at(frame->error, poison ? MF_UNDEFINED : MF_UNDECIDED, op,
                      "has %s that is %s: '%s' on line %d made it so, because %s", what,
                      poison ? "poison" : "open", origin->name, origin->location.line, bound.why);
}

mf_status mf_decide(mf_frame *frame, const mf_op *op, const mf_tensor *value, const char *what,
                    mf_scalar *decided) {
    *decided = value->count ? mf_get(value, 0) : (mf_scalar){0};
    return require_exact(frame, op, value, what);
}

mf_inference mf_inference_at(const mf_frame *frame, const mf_op *op, mf_arena *arena) {
    mf_inference in = mf_inference_of(op, arena, frame->error);
    MF_EACH (i, op->operands) {
        in.operands.items[i] = mf_type_of(arena, mf_in(&in, i), mf_operand(frame, op, i));
        if (mf_value_slot(&in, i))
            *mf_value_slot(&in, i) = mf_operand(frame, op, i);
    }
    return in;
}

mf_status mf_infer_from_values(mf_frame *frame, const mf_op *op) {
    mf_arena_reset(&frame->scratch);
    mf_inference in = mf_inference_at(frame, op, &frame->scratch);
    MF_EACH (i, op->operands)
        if (mf_value_slot(&in, i))
            MF_TRY(require_exact(frame, op, mf_operand(frame, op, i), "a shape operand"));
    MF_TRY(mf_infer_by_row(&in));
    MF_TRY(mf_compare_results(op, in.results, frame->error));
    frame->inferred_op = op;
    frame->inferred = in.results;
    return MF_OK;
}

static bool is_computable(const mf_type *type) {
    for (int i = 0; type->kind == MF_TYPE_TUPLE && i < type->inputs.count; i++)
        if (!is_computable(type->inputs.items[i]) && !mf_is_quantized(type->inputs.items[i]))
            return false;
    return type->element.kind != MF_KIND_NONE || type->kind == MF_TYPE_TUPLE || mf_is_token(type) ||
           mf_is_handle(type) || mf_holds_any_value(type);
}

/* Lowered code and the control of loops are almost all such ops, and their result needs no check of
 * its shape or size. */
static bool is_plain_scalar_op(const mf_op *op) {
    const mf_type *type = op->results.count == 1 ? mf_result_type(op, 0) : NULL;
    if (!type || type->rank != 0 || type->contents || type->element.kind == MF_KIND_NONE ||
        mf_is_string(type->element) || op->def->shape_operands)
        return false;
    MF_EACH (i, op->operands) {
        const mf_type *operand = mf_operand_type(op, i);
        if ((operand->kind != MF_TYPE_SCALAR && !mf_is_plain(operand)) ||
            mf_is_string(operand->element))
            return false;
    }
    return true;
}

static mf_status refuse_type(mf_frame *frame, const mf_op *op, const mf_type *type) {
    return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                      "is unsupported: misfold does not compute on %s", mf_type_text(type).text);
}

/* Checks all that an evaluator may rely on. */
static mf_status prepare(mf_frame *frame, const mf_op *op) {
    frame->inferred_op = NULL;
    if (op->misfit)
        MF_TRY(mf_verify_op(op, frame->error));
    if (is_plain_scalar_op(op))
        return op->def->flow.kind == MF_FLOW_NONE ? mf_spend(frame, op, 1) : MF_OK;
    bool settled = !(op->def->shape_operands &
                     (MF_LAST_OPERAND | ((1ULL << MF_MIN(op->operands.count, 32)) - 1)));
    bool runs_code = op->def->flow.kind != MF_FLOW_NONE,
         takes_memory = mf_has_trait(op, MF_MEMORY) || runs_code;
    /* An op with a signature refuses strings itself. Any other would take them for integers. */
    bool takes_strings =
        runs_code || op->def->signature || mf_has_trait(op, MF_ON_STRINGS | MF_OWN_SHAPES);
    MF_EACH (i, op->operands) {
        settled &= mf_is_static(mf_operand_type(op, i));
        if ((mf_operand_type(op, i)->contents && !takes_memory) ||
            (mf_is_quantized(mf_operand_type(op, i)) && !runs_code) ||
            (mf_is_string(mf_operand_type(op, i)->element) && !takes_strings))
            return refuse_type(frame, op, mf_operand_type(op, i));
    }
    MF_EACH (i, op->results) {
        const mf_type *type = mf_result_type(op, i);
        settled &= mf_is_static(type);
        if (type->contents ? !takes_memory
                           : !is_computable(type) && !(runs_code && mf_is_quantized(type)))
            return refuse_type(frame, op, type);
        if (mf_is_string(type->element) && !takes_strings)
            return refuse_type(frame, op, type);
    }
    if (mf_has_trait(op, MF_OWN_SHAPES))
        return MF_OK;
    if (!settled && (op->def->infer || op->def->signature))
        MF_TRY(mf_infer_from_values(frame, op));
    /* The results of code that an op runs are checked as that code makes them. */
    for (int i = 0; i < op->results.count && op->def->flow.kind == MF_FLOW_NONE; i++) {
        const mf_type *type = frame->inferred_op ? frame->inferred.items[i] : mf_result_type(op, i);
        if (!settled && !mf_is_static(type))
            return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                              "is unsupported: its operands do not fix the shape of %s",
                              mf_type_text(type).text);
        MF_TRY(mf_afford(frame, op, type->element, mf_shape_of(type)));
    }
    return MF_OK;
}

static mf_status eval_without_evaluator(mf_frame *frame, const mf_op *op) {
    if (!frame->options.trace || !mf_is_unregistered(op))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: misfold cannot evaluate it");
    mf_tensors values = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &values);
    retire_operands(frame, op);
    return mf_finish(frame, op, mf_record_event(frame, op, &values), &values);
}

static int event_count(const mf_frame *frame) {
    return frame->options.trace ? frame->options.trace->events.count : 0;
}

static mf_status as_dialect_sees_it(mf_frame *frame, const mf_op *op, mf_status status) {
    if (status == MF_INVALID && op->kind->dialect->fails_at_run_time)
        frame->error->status = status = MF_UNDEFINED;
    return status;
}

/* The clock is read once in so much work, of which a step counts as a fair amount. */
static void report_progress(mf_frame *frame, const mf_op *op) {
    enum { WORK_OF_A_STEP = 1 << 6, WORK_BETWEEN_REPORTS = 1 << 16 };
    int64_t effort = frame->work + WORK_OF_A_STEP * MF_MIN(frame->steps, MF_HUGE / WORK_OF_A_STEP);
    if (effort < frame->reported_effort + WORK_BETWEEN_REPORTS)
        return;
    frame->reported_effort = effort;
    const mf_op *last = op->block ? op->block->last : op;
    mf_set_activity((mf_activity){frame->options.latitude == MF_NOMINAL ? "running" : "bounding",
                                  op->name, op->location.line, last->location.line});
}

static bool is_on_quantized(const mf_op *op) {
    bool any = false;
    if (!op->kind || !op->kind->dialect->eval_quantized || op->def->flow.kind != MF_FLOW_NONE)
        return false;
    MF_EACH (i, op->operands)
        any |= mf_operand_type(op, i)->foreign && mf_is_quantized(mf_operand_type(op, i));
    MF_EACH (i, op->results)
        any |= mf_result_type(op, i)->foreign && mf_is_quantized(mf_result_type(op, i));
    return any;
}

static inline mf_status eval_as(mf_frame *frame, const mf_op *op, const mf_op *origin) {
    MF_TRY(mf_count_step(frame, op));
    bool quantized = is_on_quantized(op);
    if (!op->def->eval && !quantized)
        return eval_without_evaluator(frame, op);
    if (!quantized)
        MF_TRY(as_dialect_sees_it(frame, op, prepare(frame, op)));
    report_progress(frame, op);
    mf_numerics outer = frame->numerics;
    frame->numerics = (mf_numerics){frame->options.latitude, origin, false};
    int events = event_count(frame);
    mf_status status = as_dialect_sees_it(
        frame, op, (quantized ? op->kind->dialect->eval_quantized : op->def->eval)(frame, op));
    frame->numerics = outer;
    retire_operands(frame, op);
    if (status == MF_OK && mf_has_trait(op, MF_PARALLEL) && event_count(frame) != events)
        return mf_fail_at(frame->error, MF_UNDECIDED, op, "has effects whose order is open");
    return status;
}

mf_status mf_eval_op(mf_frame *frame, const mf_op *op) {
    if (frame->background)
        MF_TRY(frame->background->await(frame, op));
    /* A passing copy of an op, with other types, has results that name the op itself. */
    return eval_as(frame, op, op->results.count ? mf_result(op, 0)->op : op);
}

mf_status mf_eval_instead(mf_frame *frame, const mf_op *op, const mf_op *original) {
    MF_EACH (i, op->operands) {
        mf_slot *slot = slot_of(frame, mf_operand_value(op, i));
        slot->uses_left += slot->uses_left > 0;
    }
    return eval_as(frame, op, original);
}

mf_status mf_eval_lanes(mf_frame *frame, const mf_op *op, const mf_tensors *operands,
                        mf_tensors *results) {
    assert(operands->count == op->operands.count && !op->regions.count);
    mf_slot *saved = mf_alloc((size_t)operands->count + 1, sizeof *saved);
    MF_EACH (i, *operands) {
        mf_slot *slot = slot_of(frame, mf_operand_value(op, i));
        saved[i] = *slot;
        *slot = (mf_slot){operands->items[i], HELD};
    }
    frame->diverted = results;
    mf_status status = mf_eval_op(frame, op);
    frame->diverted = NULL;
    for (int i = operands->count - 1; i >= 0; i--)
        *slot_of(frame, mf_operand_value(op, i)) = saved[i];
    free(saved);
    return status;
}

mf_status mf_branch(mf_frame *frame, const mf_op *op, int successor, int first, int end) {
    frame->next_block = op->successors.items[successor];
    mf_take_operands(frame, op, first, end, &frame->passed);
    return MF_OK;
}

static mf_status leave_block(mf_frame *frame, const mf_op *last, mf_tensors *values) {
    if (frame->background)
        MF_TRY(frame->background->await(frame, last));
    mf_take_operands(frame, last, 0, last->operands.count, values);
    retire_operands(frame, last);
    return MF_OK;
}

static mf_status run_blocks(mf_frame *frame, const mf_region *region, mf_tensors *values) {
    const mf_block *block = region->blocks.items[0];
    MF_TRY(bind_all(frame, region->op, block->arguments, values));
    for (;;) {
        const mf_op *last = block->last;
        for (const mf_op *op = block->first; op != last; op = op->next)
            MF_TRY(mf_eval_op(frame, op));
        if (last->kind && !last->def->eval)
            return leave_block(frame, last, values);
        MF_TRY(mf_eval_op(frame, last));
        block = frame->next_block;
        MF_TRY(bind_all(frame, last, block->arguments, &frame->passed));
    }
}

mf_status mf_run_region(mf_frame *frame, const mf_region *region, mf_tensors *values) {
    MF_TRY(mf_count_step(frame, region->op));
    if (frame->depth >= frame->options.limits->of[MF_LIMIT_NESTING])
        return exceeded(frame, region->op, MF_LIMIT_NESTING, "the depth of calls and regions");
    int held = frame->held.count;
    frame->depth++;
    mf_status status = run_blocks(frame, region, values);
    frame->depth--;
    while (frame->held.count > held)
        mf_release(vacate(frame, &frame->slots.items[frame->held.items[--frame->held.count]]));
    return status;
}

mf_status mf_call(mf_frame *frame, const mf_op *function, mf_tensors *values) {
    if (!mf_has_body(function) && frame->options.trace)
        return mf_record_event(frame, function, values);
    if (!mf_has_body(function))
        return mf_fail(frame->error, MF_UNSUPPORTED, function->location,
                       "the function @%s is unsupported: it has no body", mf_symbol_name(function));
    bool recursive = false;
    MF_EACH (i, frame->calls)
        recursive |= frame->calls.items[i] == function;
    /* A value has one slot, so a function that is running already needs a new set. */
    mf_frame outer = *frame;
    if (recursive)
        memset(&frame->slots, 0, sizeof frame->slots);
    mf_push(&frame->calls, function);
    int mark = mf_stack_mark(frame);
    mf_status status = mf_run_region(frame, function->regions.items[0], values);
    mf_unwind_stack(frame, mark);
    frame->calls.count--;
    if (recursive) {
        drop_slots(frame);
        frame->slots = outer.slots;
    }
    return status;
}

static void swap_locals(mf_frame *frame, mf_locals *locals) {
    mf_locals outer = {frame->slots, frame->held};
    frame->slots = locals->slots;
    frame->held = locals->held;
    *locals = outer;
}

static mf_status run_while_ready(mf_frame *frame, mf_coroutine *call,
                                 bool (*is_ready)(const mf_frame *frame, const mf_op *op)) {
    const mf_block *block = mf_body(call->function, 0);
    if (!call->next) {
        call->next = block->first;
        MF_TRY(bind_all(frame, call->function, block->arguments, &call->values));
    }
    for (; is_ready(frame, call->next); call->next = call->next->next) {
        if ((call->ended = call->next == block->last))
            return leave_block(frame, block->last, &call->values);
        MF_TRY(mf_eval_op(frame, call->next));
    }
    return MF_OK;
}

mf_status mf_resume(mf_frame *frame, mf_coroutine *call,
                    bool (*is_ready)(const mf_frame *frame, const mf_op *op)) {
    MF_TRY(mf_count_step(frame, call->function));
    if (frame->depth >= frame->options.limits->of[MF_LIMIT_NESTING])
        return exceeded(frame, call->function, MF_LIMIT_NESTING, "the depth of calls and regions");
    swap_locals(frame, &call->locals);
    mf_push(&frame->calls, call->function);
    frame->depth++;
    mf_status status = run_while_ready(frame, call, is_ready);
    frame->depth--;
    frame->calls.count--;
    swap_locals(frame, &call->locals);
    return status;
}

void mf_coroutine_free(mf_frame *frame, mf_coroutine *call) {
    swap_locals(frame, &call->locals);
    drop_slots(frame);
    free(frame->held.items);
    swap_locals(frame, &call->locals);
    mf_tensors_free(&call->values);
}

mf_status mf_check_inputs(const mf_op *function, const mf_tensors *inputs, mf_error *error) {
    mf_types types = mf_signature(function)->inputs;
    if (inputs->count != types.count)
        return mf_fail(error, MF_INVALID, function->location,
                       "@%s takes %d inputs, but %d are given", mf_symbol_name(function),
                       types.count, inputs->count);
    MF_EACH (i, types)
        if (!mf_conforms(inputs->items[i], types.items[i]))
            return mf_fail(error, MF_INVALID, function->location,
                           "input %d is %s, but @%s takes %s", i,
                           mf_value_type_text(inputs->items[i]).text, mf_symbol_name(function),
                           mf_type_text(types.items[i]).text);
    return MF_OK;
}

/* Buffers go in and come out as the tensors that they hold. `lent` gets the memref arguments. */
static mf_status call_from_outside(mf_frame *frame, const mf_op *function, mf_tensors *values,
                                   mf_tensors *lent) {
    const mf_type *signature = mf_signature(function);
    mf_tensors *buffers = frame->options.buffers;
    MF_EACH (i, *values) {
        const mf_type *type = signature->inputs.items[i];
        if (type->contents)
            MF_TRY(mf_lend(frame, function, type, &values->items[i]));
        mf_push(lent, type->contents ? mf_retain(values->items[i]) : NULL);
    }
    MF_TRY(mf_call(frame, function, values));
    for (int i = 0; i < MF_MIN(values->count, signature->results.count); i++) {
        mf_tensor *contents;
        if (!signature->results.items[i]->contents)
            continue;
        MF_TRY(mf_read_memref(frame, function, mf_memref_of(values->items[i]), &contents));
        mf_release(values->items[i]);
        values->items[i] = contents;
    }
    for (int i = 0; buffers && i < lent->count; i++) {
        mf_push(buffers, NULL);
        if (lent->items[i])
            MF_TRY(mf_reclaim(frame, function, mf_memref_of(lent->items[i]), &buffers->items[i]));
    }
    return frame->options.trace ? mf_finish_trace(frame, function) : MF_OK;
}

mf_status mf_run(const mf_run_options *options, const mf_op *function, const mf_tensors *inputs,
                 mf_tensors *results, mf_error *error) {
    MF_TRY(mf_check_inputs(function, inputs, error));
    mf_frame frame;
    mf_frame_start(&frame, options, error);
    if (options->trace && !options->buffers)
        frame.options.buffers = &options->trace->arguments;
    mf_tensors values = mf_tensors_copy(inputs), lent = {0};
    mf_status status = call_from_outside(&frame, function, &values, &lent);
    if (status == MF_UNSUPPORTED && frame.wanted_partitions) {
        mf_tensors_free(&values);
        values = mf_tensors_copy(inputs);
        frame.numerics.origin = function;
        status = mf_run_on_all(&frame, &(mf_grid){1, frame.wanted_partitions, function, mf_call},
                               &values);
    }
    if (options->work)
        *options->work = frame.work;
    if (options->trace)
        options->trace->effort = mf_size_add(frame.steps, frame.work);
    for (int i = 0; status == MF_OK && i < values.count; i++)
        mf_push(results, mf_retain(values.items[i]));
    mf_tensors_free(&values);
    mf_tensors_free(&lent);
    mf_frame_end(&frame);
    return status;
}
