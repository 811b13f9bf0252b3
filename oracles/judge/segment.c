#include "oracles/judge/segment.h"

#include "compute/shake.h"
#include "eval/edit.h"
#include "ir/sweep.h"

/* An op needs what the ops inside it use, too. */
static void need_operands(const mf_op *outer, bool *needed) {
    for (const mf_op *op = outer; op; op = mf_next_within(op, outer))
        MF_EACH (i, op->operands)
            needed[mf_operand_value(op, i)->id] = true;
}

/* Gives a flag for each value id, which the caller frees. */
static bool *find_ops(const mf_segment *segment, mf_ops *backwards) {
    bool *needed = mf_alloc((size_t)segment->test->module->value_count, sizeof *needed);
    for (const mf_op *op = segment->last; op; op = op->previous) {
        bool leads = op == segment->last;
        MF_EACH (i, op->results)
            leads |= needed[mf_result(op, i)->id] && !segment->known[mf_result(op, i)->id];
        if (leads) {
            mf_push(backwards, (mf_op *)op);
            need_operands(op, needed);
        }
    }
    return needed;
}

mf_ops mf_segment_ops(const mf_segment *segment) {
    mf_ops backwards = {0}, ops = {0};
    free(find_ops(segment, &backwards));
    while (backwards.count)
        mf_push(&ops, backwards.items[--backwards.count]);
    free(backwards.items);
    return ops;
}

static mf_status bind_known(const mf_segment *segment, const bool *needed, mf_values values,
                            mf_frame *frame) {
    MF_EACH (i, values) {
        const mf_value *value = values.items[i];
        const mf_tensor *known = needed[value->id] ? segment->known[value->id] : NULL;
        if (known)
            MF_TRY(mf_bind(frame, value,
                           value->op ? mf_shaken_rounding(frame->options.latitude, known)
                                     : mf_retain(known)));
    }
    return MF_OK;
}

typedef struct {
    const mf_op *op;
    mf_tensors *results;
} ending;

static void note_result(void *context, const mf_value *value, const mf_tensor *contents) {
    const ending *end = context;
    if (value->op == end->op)
        mf_push(end->results, mf_retain(contents));
}

mf_status mf_run_segment(const void *context, mf_latitude latitude, mf_tensors *leaves,
                         int64_t *work) {
    const mf_segment *segment = context;
    const mf_block *body = mf_entry_block(segment->test);
    mf_ops backwards = {0};
    bool *needed = find_ops(segment, &backwards);
    mf_frame frame;
    mf_error error;
    mf_frame_start(
        &frame,
        &(mf_run_options){latitude, segment->limits, note_result, &(ending){segment->last, leaves}},
        &error);
    mf_status status = bind_known(segment, needed, body->arguments, &frame);
    for (const mf_op *op = body->first; op != segment->last && status == MF_OK; op = op->next)
        status = bind_known(segment, needed, op->results, &frame);
    while (backwards.count && status == MF_OK)
        status = mf_eval_op(&frame, backwards.items[--backwards.count]);
    *work = frame.work;
    mf_frame_end(&frame);
    free(backwards.items);
    free(needed);
    return status;
}

void mf_drop_donation(mf_case *test) {
    mf_remove_attr(test->entry, "arg_attrs");
    mf_remove_attr(test->entry, "res_attrs");
    mf_remove_attr(test->module->root, "mhlo.input_output_alias");
}

void mf_end_case_at(mf_case *test, const mf_op *last) {
    mf_drop_donation(test);
    mf_set_results(test, last->results.items, last->results.count);
    mf_sweep_values(test->entry);
    mf_sweep_functions(test->module, test->entry);
    mf_remove_unused_inputs(test);
}

mf_case mf_segment_as_case(const mf_segment *segment) {
    const mf_block *body = mf_entry_block(segment->test);
    mf_case part = mf_case_clone(segment->test);
    mf_keep_only_inputs(&part, 0);
    MF_EACH (i, body->arguments)
        mf_replace_input(&part, 0, i, mf_retain(segment->known[body->arguments.items[i]->id]));
    mf_op *twin = mf_entry_block(&part)->first;
    for (const mf_op *op = body->first; op != segment->last; op = op->next, twin = twin->next)
        for (int i = 0; i < op->results.count && segment->known[mf_result(op, i)->id]; i++)
            mf_replace_uses(mf_result(twin, i), mf_add_input(&part, mf_result_type(twin, i),
                                                             segment->known[mf_result(op, i)->id]));
    mf_end_case_at(&part, twin);
    return part;
}
