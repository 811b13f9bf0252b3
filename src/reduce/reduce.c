#include "reduce/reduce.h"

#include "ir/sweep.h"
#include "ir/verify.h"
#include "reduce/step.h"
#include "text/printer.h"

typedef struct {
    mf_case *best;
    const mf_reduce_options *options;
    mf_recording recording;
    bool runs;
    mf_arena arena;
    mf_map seen;
    int tests;
} reduction;

static bool should_stop(const reduction *work) {
    return work->options->should_stop && work->options->should_stop(work->options->context);
}

static bool is_new(reduction *work, const mf_case *test) {
    char *text = mf_module_text(test->module);
    uint64_t hash = mf_hash_text(text, 0);
    free(text);
    MF_EACH (i, test->inputs.items[0])
        if (!mf_is_tuple(test->inputs.items[0].items[i]))
            hash = mf_hash(test->inputs.items[0].items[i]->data,
                           mf_data_size(test->inputs.items[0].items[i]), hash);
    void **slot =
        mf_map_slot(&work->arena, &work->seen,
                    (mf_span){mf_arena_copy(&work->arena, &hash, sizeof hash), sizeof hash});
    bool fresh = !*slot;
    *slot = work;
    return fresh;
}

static mf_status record(const reduction *work, const mf_case *test, mf_recording *recording) {
    return mf_record_run(test, 0, work->options->latitude, work->options->limits, recording,
                         &(mf_error){0});
}

/* Tests the candidate, and takes it over if it is the new best. */
static bool consider(reduction *work, mf_case *candidate) {
    mf_sweep_ops(candidate->module->root, false);
    mf_sweep_functions(candidate->module, candidate->entry);
    mf_remove_unused_inputs(candidate);
    if (mf_verify(candidate->module, &(mf_error){0}) != MF_OK || !is_new(work, candidate))
        return false;
    mf_recording recording;
    bool runs = record(work, candidate, &recording) == MF_OK, tested = runs || !work->runs;
    work->tests += tested;
    if (!tested || !work->options->interesting(work->options->context, candidate)) {
        mf_recording_free(&recording);
        return false;
    }
    mf_recording_free(&work->recording);
    mf_case_free(work->best);
    *work->best = *candidate;
    *candidate = (mf_case){0};
    work->recording = recording;
    work->runs = runs;
    return true;
}

/* After a success the same index is tried again, since it now means the next thing. */
static bool run_step(reduction *work, mf_step *step, int width) {
    bool progress = false, more = true;
    for (int index = 0; more && !should_stop(work);) {
        mf_case candidate = mf_case_clone(work->best);
        mf_edit edit = {&candidate, &work->recording, index, width, false};
        bool kept = step(&edit) && consider(work, &candidate);
        mf_case_free(&candidate);
        more = edit.reached;
        progress |= kept;
        index += !kept;
    }
    return progress;
}

/* Halves first, then quarters, and so on. */
static bool run_in_halves(reduction *work, mf_step *step, int count) {
    bool progress = false;
    for (int width = count; width > 1;) {
        width = (width + 1) / 2;
        progress |= width > 1 && run_step(work, step, width);
    }
    return run_step(work, step, 1) || progress;
}

static bool run_each(reduction *work, mf_step *const *steps, int count) {
    bool progress = false;
    for (int i = 0; i < count; i++)
        progress |= run_step(work, steps[i], 1);
    return progress;
}

static bool drop_results(reduction *work) {
    const mf_op *exit = mf_return_of(work->best->entry);
    return exit && run_in_halves(work, mf_drop_results, exit->operands.count);
}

static bool remove_ops(reduction *work) {
    static mf_step *const steps[] = {mf_inline_region, mf_drop_column, mf_bypass_op,
                                     mf_ops_to_constants};
    bool progress = drop_results(work);
    progress |= run_in_halves(work, mf_ops_to_inputs, mf_count_ops(work->best->module->root));
    progress |= drop_results(work);
    return run_each(work, steps, MF_COUNT(steps)) || progress;
}

int mf_reduce(mf_case *test, const mf_reduce_options *options) {
    static mf_step *const simplifications[] = {mf_constant_to_input, mf_drop_operand,
                                               mf_simplify_element,  mf_simplify_attr,
                                               mf_shrink_size,       mf_simplify_data};
    reduction work = {.best = test, .options = options};
    work.runs = record(&work, test, &work.recording) == MF_OK;
    is_new(&work, test);
    mf_case swept = mf_case_clone(test);
    consider(&work, &swept);
    mf_case_free(&swept);
    do {
        while (remove_ops(&work))
            continue;
    } while (!options->only_ops && run_each(&work, simplifications, MF_COUNT(simplifications)));
    mf_recording_free(&work.recording);
    mf_arena_free(&work.arena);
    return work.tests;
}
