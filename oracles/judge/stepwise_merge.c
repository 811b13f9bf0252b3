/* Makes one verdict of those on a model's steps and on the uncut model. */
#include "eval/edit.h"
#include "oracles/judge/likelihood.h"
#include "oracles/judge/stepwise_model.h"

/* Whether a value is an unknown op's, or is made of one with no step between that was judged. */
static bool *find_unchecked(const model *m) {
    bool *unchecked = mf_alloc((size_t)m->known.count, sizeof *unchecked);
    MF_EACH (i, m->steps) {
        const step *at = &m->steps.items[i];
        bool tainted = false;
        MF_EACH (j, at->op->operands)
            tainted |= at->role != CUT && unchecked[mf_operand_value(at->op, j)->id] &&
                       (at->role == HIDDEN || !at->op->def->kernel);
        MF_EACH (j, at->op->results)
            unchecked[mf_result(at->op, j)->id] = tainted || is_unchecked(at);
    }
    return unchecked;
}

/* Each result is then known as well as the loosest step is. */
static void resolve_by_steps(const model *m, mf_judgement *whole) {
    const mf_op *exit = mf_entry_block(&m->flat)->last;
    double loosest = 0;
    MF_EACH (i, m->report->points)
        loosest = fmax(loosest, m->report->points.items[i].likely);
    /* An open pivot or index may have left the uncut model with no envelope at all. */
    for (int i = 0, missing = whole->results.count ? 0 : exit->operands.count; i < missing; i++)
        mf_push(&whole->results, (mf_point){mf_format("result %d", i), 0, INFINITY, INFINITY});
    bool *unchecked = find_unchecked(m), flat = exit->operands.count == whole->results.count,
         resolved = true, any_unchecked = false;
    MF_EACH (i, exit->operands)
        any_unchecked |= unchecked[mf_operand_value(exit, i)->id];
    MF_EACH (i, whole->results) {
        double *likely = &whole->results.items[i].likely;
        if (mf_ignores(&m->target->scrutiny, i))
            *likely = 0;
        else if (flat ? !unchecked[mf_operand_value(exit, i)->id] : !any_unchecked)
            *likely = fmin(*likely, loosest);
        resolved &= mf_is_resolved(*likely);
    }
    free(unchecked);
    if (!resolved)
        return;
    free(whole->reason);
    whole->reason = NULL;
    whole->verdict = MF_VERDICT_AGREE;
}

void mf_merge_steps(const model *m, bool trusts_unknowns, mf_judgement *whole) {
    mf_judgement *steps = m->judgement;
    bool worse = mf_is_finding(steps->verdict) &&
                 (steps->verdict < whole->verdict ||
                  (steps->verdict == whole->verdict && m->report->wrong_op)),
         undecided = whole->verdict == MF_VERDICT_INCONCLUSIVE;
    if (steps->verdict == MF_VERDICT_AGREE && undecided && (trusts_unknowns || !m->meets_unknowns))
        resolve_by_steps(m, whole);
    if (steps->verdict == MF_VERDICT_AGREE && whole->verdict == MF_VERDICT_AGREE)
        whole->all = steps->all;
    if (worse || (undecided && steps->verdict != MF_VERDICT_AGREE &&
                  (trusts_unknowns || !m->meets_unknowns))) {
        steps->results = whole->results;
        whole->results = (mf_points){0};
        mf_judgement_free(whole);
        *whole = *steps;
    } else {
        mf_judgement_free(steps);
    }
}

bool mf_calls_for_steps(const mf_judgement *whole) {
    bool wide = whole->verdict == MF_VERDICT_INCONCLUSIVE;
    MF_EACH (i, whole->results)
        wide |= !mf_is_resolved(whole->results.items[i].permitted);
    return whole->verdict == MF_VERDICT_SUSPECT ||
           (wide && (mf_is_judged(whole->verdict) || whole->verdict == MF_VERDICT_INCONCLUSIVE));
}
