#include "oracles/judge/counterparts.h"

#include "eval/edit.h"
#include "ir/node_name.h"
#include "oracles/judge/likelihood.h"

static mf_map ops_by_output(mf_arena *arena, const mf_op *function) {
    mf_map ops = {0};
    MF_EACH_OP (op, mf_body(function, 0))
        if (mf_output_name(op->origin) && !mf_has_trait(op, MF_CONSTANT))
            *mf_map_slot(arena, &ops, mf_span_of(mf_output_name(op->origin))) = op;
    return ops;
}

static const mf_op *counterpart_of(const mf_map *ops, const mf_op *op) {
    const char *name = mf_has_trait(op, MF_CONSTANT) ? NULL : mf_output_name(op->origin);
    const mf_op *other = name ? mf_map_get(ops, mf_span_of(name)) : NULL;
    bool alike = other && other->results.count == op->results.count;
    for (int i = 0; alike && i < op->results.count; i++)
        alike = mf_types_compatible(mf_result_type(op, i), mf_result_type(other, i));
    return alike ? other : NULL;
}

bool mf_has_counterparts(const mf_op *before, const mf_op *after) {
    mf_arena arena = {0};
    mf_map ops = ops_by_output(&arena, after);
    bool any = false;
    MF_EACH_OP (op, mf_body(before, 0))
        any |= counterpart_of(&ops, op) != NULL;
    mf_arena_free(&arena);
    return any;
}

/* Has the probe return its values that have counterparts, and appends what those held. */
static void add_cuts(mf_case *probe, const mf_op *after, const mf_recording *run,
                     mf_tensors *saved) {
    mf_arena arena = {0};
    mf_map ops = ops_by_output(&arena, after);
    MF_EACH_OP (op, mf_entry_block(probe)) {
        const mf_op *other = counterpart_of(&ops, op);
        for (int i = 0; other && i < op->results.count; i++) {
            mf_add_operand(mf_entry_block(probe)->last, mf_result(op, i));
            mf_push(saved, mf_retain(mf_recorded(run, mf_result(other, i))));
        }
    }
    mf_update_signature(probe->entry);
    mf_arena_free(&arena);
}

static mf_status judge_whole(const mf_case *before, mf_terms terms, const mf_tensors *observed,
                             mf_judgement *judgement, mf_error *error) {
    mf_expectation expectation;
    mf_status status = mf_expect_under(before, terms, &expectation, error);
    if (status == MF_OK) {
        *judgement = mf_begin_judgement(&expectation);
        if (expectation.results.count)
            mf_judge_results(&expectation, 0, observed, judgement);
        mf_conclude(&expectation, judgement);
    }
    mf_expectation_free(&expectation);
    return status;
}

mf_status mf_judge_counterparts(const mf_case *before, const mf_op *after, mf_latitude latitude,
                                const mf_limits *limits, mf_judgement *judgement, mf_steps *steps,
                                mf_error *error) {
    *judgement = (mf_judgement){MF_VERDICT_AGREE, .lane = -1};
    *steps = (mf_steps){0};
    mf_terms terms = {latitude, limits, .scrutiny = {MF_BAND_ALWAYS}};
    mf_case first = *before, variant = {after->module, (mf_op *)after, before->inputs};
    first.inputs.count = 1;
    mf_recording run = {0};
    mf_tensors saved = {0};
    mf_status status = mf_record_run(&variant, 0, MF_NOMINAL, limits, &run, error);
    for (int i = 0; status == MF_OK && i < mf_return_of(after)->operands.count; i++)
        mf_flatten(mf_recorded(&run, mf_operand_value(mf_return_of(after), i)), &saved);
    if (status == MF_OK)
        status = judge_whole(&first, terms, &saved, judgement, error);
    bool typed = judgement->verdict != MF_VERDICT_MISCOMPILE || judgement->lane >= 0;
    if (status == MF_OK && typed &&
        (mf_calls_for_steps(judgement) || mf_is_finding(judgement->verdict))) {
        mf_case probe = mf_case_clone(&first);
        add_cuts(&probe, after, &run, &saved);
        status = mf_judge_stepwise(&(mf_backend){latitude, limits, terms.scrutiny, &saved}, &probe,
                                   false, judgement, steps, error);
        mf_case_free(&probe);
    }
    mf_tensors_free(&saved);
    mf_recording_free(&run);
    return status;
}
