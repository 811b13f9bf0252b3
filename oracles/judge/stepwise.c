#include "oracles/judge/stepwise.h"

#include "compute/compare.h"
#include "eval/edit.h"
#include "oracles/judge/explain.h"
#include "oracles/judge/flatten.h"
#include "oracles/judge/likelihood.h"
#include "oracles/judge/residual.h"
#include "oracles/judge/saved_call.h"
#include "oracles/judge/segment.h"
#include "oracles/judge/stepwise_model.h"

/* A value is cut once its bounds are this many roundings wide, or this share of its size. Chains of
 * elementwise ops, which compilers rewrite most freely, mostly stay below it. */
#define ROUNDINGS_AT_A_CUT 64
#define WIDTH_AT_A_CUT 0x1p-6
#define LONG_SUM 16
/* In a quantised model, a last bit that flips one rounding moves every later layer by a share of a
 * step. ONNX Runtime's plain and fused runs of MiniLM in int8 differ by 1.2% for that. */
#define DRIFT 0x1p-5

/* One run of the interpreter, an op at a time. */
typedef struct {
    mf_frame frame;
    const mf_op *op;
    mf_tensors results;  /* of that op, used or not */
    mf_tensors operands; /* if it calls LAPACK */
} walker;

static void note_result(void *context, const mf_value *value, const mf_tensor *contents) {
    walker *run = context;
    if (value->op && value->op == run->op)
        mf_push(&run->results, mf_retain(contents));
}

static void start(walker *run, const model *m, const mf_tensors *inputs, mf_error *error) {
    *run = (walker){0};
    mf_frame_start(&run->frame,
                   &(mf_run_options){m->target->latitude, m->target->limits, note_result, run},
                   error);
    MF_EACH (i, *inputs)
        mf_bind(&run->frame, mf_entry_block(&m->flat)->arguments.items[i],
                mf_retain(inputs->items[i]));
}

static mf_status advance(walker *run, const mf_op *op) {
    mf_tensors_clear(&run->results);
    mf_tensors_clear(&run->operands);
    for (int i = 0; i < op->operands.count && mf_calls_lapack(op); i++)
        mf_push(&run->operands, mf_retain(mf_operand(&run->frame, op, i)));
    run->op = op;
    mf_status status = mf_eval_op(&run->frame, op);
    run->op = NULL;
    return status;
}

static void stop(walker *run) {
    mf_tensors_free(&run->results);
    mf_tensors_free(&run->operands);
    mf_frame_end(&run->frame);
}

/* The mean radius of the bounded lanes over their mean size. */
static double width_of(const mf_tensor *value) {
    double radius = 0, size = 0;
    for (int64_t lane = 0;
         mf_has_bounds(value) && mf_is_inexact(value->element) && lane < mf_lanes(value); lane++) {
        mf_bound bound = mf_bound_at(value, lane);
        if (bound.state == MF_BOUNDED && isfinite(mf_reach(&bound))) {
            radius += (bound.high.f - bound.low.f) / 2;
            size += mf_reach(&bound);
        }
    }
    return size > 0 ? radius / size : 0;
}

static bool is_blurred(const mf_tensor *value) {
    mf_state least = mf_least_known(value).state;
    if (least == MF_EXACT || least == MF_POISON)
        return false;
    return least == MF_OPEN || !mf_is_inexact(value->element) ||
           width_of(value) >
               fmin(ROUNDINGS_AT_A_CUT * mf_format_of(value->element)->unit, WIDTH_AT_A_CUT);
}

static bool can_show(const mf_op *op) {
    MF_EACH (i, op->results)
        if (!mf_is_exposable(mf_result(op, i)))
            return false;
    return op->results.count > 0;
}

/* Borrowed from the target's results. */
static mf_tensors shown_at(const model *m, int set, const step *at) {
    return (mf_tensors){m->cut.results.items[set].items + at->position, at->op->results.count};
}

static mf_status plan_step(model *m, int set, step *at, walker *run) {
    MF_TRY(advance(run, at->op));
    for (int i = 0; can_show(at->op) && i < run->results.count; i++)
        at->role = is_blurred(run->results.items[i]) || mf_calls_lapack(at->op) ? CUT : at->role;
    m->guessed |= at->role == CUT && is_opaque(at->op);
    m->meets_unknowns |= at->role == CUT && mf_is_unknown(at->op);
    for (int i = 0; at->role == CUT && i < run->results.count; i++)
        MF_TRY(mf_bind(
            &run->frame, mf_result(at->op, i),
            mf_nominal(at->position < 0 ? run->results.items[i] : shown_at(m, set, at).items[i])));
    return MF_OK;
}

/* Adds the cuts that a set of inputs needs. */
static mf_status plan(model *m, int set, const mf_tensors *inputs, mf_error *error) {
    walker run;
    mf_status status = MF_OK;
    start(&run, m, inputs, error);
    for (int i = 0; i < m->steps.count && status == MF_OK; i++)
        status = plan_step(m, set, &m->steps.items[i], &run);
    stop(&run);
    return status;
}

static void adopt_failure(const model *m, const mf_outcome *outcome, const char *when) {
    if (outcome->failure != MF_VERDICT_AGREE)
        mf_pronounce(m->judgement, outcome->failure, "%s%s", when, outcome->message);
}

/* Has the target return the model's results, and after them those of each op that is not hidden. */
static mf_status ask_target(model *m, mf_error *error) {
    if (m->target->saved)
        return MF_OK;
    mf_case probe = mf_case_clone(&m->flat);
    mf_op *exit = mf_entry_block(&probe)->last, *op = mf_entry_block(&probe)->first;
    int count = m->uncut.results.items[0].count;
    for (int i = 0; i < m->steps.count; i++, op = op->next) {
        step *at = &m->steps.items[i];
        at->position = at->role == HIDDEN ? -1 : count;
        for (int j = 0; at->role != HIDDEN && j < op->results.count; j++, count++)
            mf_add_operand(exit, mf_result(op, j));
    }
    mf_update_signature(probe.entry);
    mf_outcome_free(&m->cut);
    mf_status status = m->target->observe(m->target->context, &probe, &m->cut, error);
    MF_EACH (set, m->cut.results)
        if (m->cut.results.items[set].count != count)
            mf_outcome_fail(&m->cut, MF_VERDICT_CRASH, "there are %d results, but there must be %d",
                            m->cut.results.items[set].count, count);
    adopt_failure(m, &m->cut, "with the values at the cuts returned too, ");
    mf_case_free(&probe);
    return status;
}

static void judge_values(const model *m, int set, mf_tensors permitted, mf_tensors observed,
                         mf_judgement *judgement) {
    mf_expectation expectation = {.latitude = m->target->latitude,
                                  .results = {&permitted, 1},
                                  .sets = {&m->sets.items[set], 1}};
    mf_judge_results(&expectation, 0, &observed, judgement);
}

/* Counts a step towards the sharpness and the resolution. One that is not resolved leaves a gap in
 * the verdict, unless its op is unknown, which is reported apart. */
static void weigh(model *m, const mf_op *op, const mf_tensor *permitted, mf_point point) {
    mf_tally_tensor(permitted, &m->judgement->all);
    double width = width_of(permitted);
    if (width > m->report->loosest) {
        m->report->loosest = width;
        m->report->loosest_line = op->location.line;
    }
    if (mf_is_unknown(op))
        return;
    mf_buffer label = {0};
    mf_append_op(&label, op);
    point.label = mf_buffer_take(&label);
    mf_push(&m->report->points, point);
    if (!mf_is_resolved(point.likely) && m->judgement->verdict == MF_VERDICT_AGREE)
        mf_pronounce(m->judgement, MF_VERDICT_INCONCLUSIVE,
                     "even in steps, the bounds at %s are too wide to tell", point.label);
}

static mf_segment segment_to(const model *m, int index) {
    return (mf_segment){&m->flat, m->target->limits, m->known.items, m->steps.items[index].op};
}

/* The band lies around the tight run, which starts from just what the target showed. */
static void judge_rounding(model *m, int index, mf_tensors shown, const walker *tight,
                           const walker *wide) {
    const step *at = &m->steps.items[index];
    mf_judgement *judgement = m->judgement;
    mf_segment segment = segment_to(m, index);
    mf_band band = {0};
    bool permitted = judgement->verdict != MF_VERDICT_MISCOMPILE;
    if (permitted && !mf_is_unknown(at->op))
        mf_judge_by_band(
            &band,
            &(mf_band_subject){m->target->latitude, &tight->results, {mf_run_segment, &segment}},
            &shown, NULL, judgement);
    bool wrong = mf_is_wrong_result(judgement->verdict);
    for (int i = 0;
         i < shown.count && (permitted || (judgement->lane >= 0 && i <= judgement->result)); i++) {
        mf_point point = mf_measure(&band, i, tight->results.items[i], shown.items[i]);
        point.permitted = mf_resolution_of(NULL, i, wide->results.items[i]);
        point.likely = band.runs ? point.likely : point.permitted;
        point.wrong = wrong && i == judgement->result;
        weigh(m, at->op, wide->results.items[i], point);
    }
    mf_band_free(&band);
}

static void judge_shown(model *m, int set, int index, const walker *tight, const walker *wide) {
    const step *at = &m->steps.items[index];
    mf_tensors shown = shown_at(m, set, at);
    judge_values(m, set, wide->results, shown, m->judgement);
    if (mf_calls_lapack(at->op) && m->judgement->verdict != MF_VERDICT_MISCOMPILE)
        weigh(m, at->op, wide->results.items[0],
              mf_judge_by_residual(at->op, &wide->operands, &shown, m->judgement));
    else
        judge_rounding(m, index, shown, tight, wide);
    if (!mf_is_wrong_result(m->judgement->verdict))
        return;
    mf_segment segment = segment_to(m, index);
    m->judgement->set = m->sets.items[set];
    m->wrong_step = index;
    mf_case_free(&m->report->segment);
    m->report->segment = mf_segment_as_case(&segment);
}

/* What the target may compute on with, having shown `shown`. That may be the unrounded value, or
 * one that is computed again and so is anything that `permitted` allows. But two orders of a long
 * sum differ as random errors do, by about the worst case over the root of its length. */
static mf_tensor *versions_of(const mf_numerics *numerics, const mf_tensor *permitted,
                              const mf_tensor *shown) {
    mf_tensor *versions = mf_widen(numerics, mf_retain(permitted), shown);
    for (int64_t lane = 0;
         mf_has_bounds(versions) && mf_is_inexact(shown->element) && lane < mf_lanes(shown);
         lane++) {
        mf_bound bound = mf_bound_at(versions, lane);
        double value = mf_get(shown, lane).f;
        if (bound.state != MF_BOUNDED || !isfinite(mf_reach(&bound)))
            continue;
        if (bound.terms >= LONG_SUM) {
            double radius = (bound.high.f - bound.low.f) / 2 / sqrtf(bound.terms);
            bound.low.f = fmax(bound.low.f, value - radius);
            bound.high.f = fmin(bound.high.f, value + radius);
            bound.excess /= sqrtf(bound.terms);
            bound.terms = 2;
        }
        double rounding = mf_format_of(shown->element)->unit * fabs(value);
        bound.low.f = fmin(bound.low.f, value - rounding);
        bound.high.f = fmax(bound.high.f, value + rounding);
        mf_set(versions, lane, mf_get(shown, lane));
        mf_set_bound(versions, lane, &bound);
    }
    return versions;
}

static mf_status judge_step(model *m, int set, int index, walker *tight, walker *wide) {
    const step *at = &m->steps.items[index];
    MF_TRY(advance(tight, at->op));
    MF_TRY(advance(wide, at->op));
    if (at->role == HIDDEN)
        return MF_OK;
    mf_tensors shown = shown_at(m, set, at);
    judge_shown(m, set, index, tight, wide);
    for (int i = 0; m->wrong_step < 0 && at->role == CUT && i < shown.count; i++) {
        m->known.items[mf_result(at->op, i)->id] = shown.items[i];
        mf_tensor *value = mf_nominal(shown.items[i]),
                  *versions = is_opaque(at->op)
                                  ? mf_retain(value)
                                  : versions_of(&(mf_numerics){m->target->latitude, at->op},
                                                tight->results.items[i], value);
        /* The judge has checked their types, so these cannot fail. */
        mf_bind(&tight->frame, mf_result(at->op, i), value);
        mf_bind(&wide->frame, mf_result(at->op, i), versions);
    }
    return MF_OK;
}

static bool quantizes(const model *m) {
    MF_EACH (i, m->steps) {
        const mf_op *op = m->steps.items[i].op;
        if (m->steps.items[i].role == CUT && op->operands.count &&
            mf_is_inexact(mf_operand_type(op, 0)->element) &&
            (mf_is_quantized(mf_result_type(op, 0)) || strstr(op->name, "uantize")))
            return true;
    }
    return false;
}

/* Whether the results of two runs differ by no more than DRIFT on the whole, and nowhere by far. */
static bool have_only_drifted(const mf_tensors *cut, const mf_tensors *uncut) {
    MF_EACH (i, *cut) {
        const mf_tensor *a = cut->items[i], *b = uncut->items[i];
        if (mf_tensors_identical(a, b))
            continue;
        if (a->element.kind != MF_KIND_FLOAT || !mf_same_element(a->element, b->element) ||
            !mf_dims_equal(a->shape, b->shape))
            return false;
        double typical = mf_typical_size(a), total = 0;
        for (int64_t k = 0; k < a->count; k++) {
            double gap = fabs(mf_get(a, k).f - mf_get(b, k).f);
            if (!(gap <= 16 * DRIFT * fmax(typical, fabs(mf_get(a, k).f))))
                return false;
            total += gap;
        }
        if (total > DRIFT * typical * (double)a->count)
            return false;
    }
    return true;
}

/* The uncut model may round otherwise throughout, so a miss of its results proves nothing. */
static void judge_ending(model *m, int set, const walker *wide) {
    const mf_op *exit = mf_entry_block(&m->flat)->last;
    mf_tensors permitted = {0};
    MF_EACH (i, exit->operands)
        mf_flatten(mf_operand(&wide->frame, exit, i), &permitted);
    mf_waive(&m->target->scrutiny, m->flat.entry, &permitted);
    mf_tensors shown = {m->cut.results.items[set].items, m->uncut.results.items[0].count};
    judge_values(m, set, permitted, shown, m->judgement);
    if (m->judgement->verdict == MF_VERDICT_MISCOMPILE)
        m->wrong_step = m->steps.count;
    mf_judgement uncut = {.verdict = MF_VERDICT_AGREE};
    judge_values(m, set, permitted, m->uncut.results.items[set], &uncut);
    bool differs =
        uncut.verdict == MF_VERDICT_MISCOMPILE && m->judgement->verdict == MF_VERDICT_AGREE;
    if (differs && quantizes(m) && have_only_drifted(&shown, &m->uncut.results.items[set]))
        mf_push(&m->report->points, (mf_point){mf_strdup("the model without cuts"), .likely = DRIFT,
                                               .permitted = DRIFT});
    else if (differs)
        mf_pronounce(m->judgement, MF_VERDICT_INCONCLUSIVE,
                     "every step agrees, but without the cuts result %d is another: they may hide "
                     "a fault, or the model may magnify rounding",
                     uncut.result);
    mf_judgement_free(&uncut);
    mf_tensors_free(&permitted);
}

static void judge_set(model *m, int set) {
    walker tight, wide;
    mf_error obstacle;
    mf_status status = MF_OK;
    mf_points_free(&m->report->points);
    memset(m->known.items, 0, (size_t)m->known.count * sizeof(mf_tensor *));
    MF_EACH (i, m->flat.inputs.items[set])
        m->known.items[mf_entry_block(&m->flat)->arguments.items[i]->id] =
            m->flat.inputs.items[set].items[i];
    start(&tight, m, &m->flat.inputs.items[set], &obstacle);
    start(&wide, m, &m->flat.inputs.items[set], &obstacle);
    for (int i = 0; i < m->steps.count && status == MF_OK && m->wrong_step < 0; i++)
        status = judge_step(m, set, i, &tight, &wide);
    if (status != MF_OK)
        mf_pronounce(m->judgement, MF_VERDICT_INCONCLUSIVE, "%s", obstacle.message);
    else if (m->wrong_step < 0)
        judge_ending(m, set, &wide);
    stop(&tight);
    stop(&wide);
}

static mf_status judge_steps(model *m, mf_error *error) {
    mf_judgement_free(m->judgement);
    *m->judgement = (mf_judgement){.verdict = MF_VERDICT_AGREE, .lane = -1};
    m->wrong_step = -1;
    MF_TRY(ask_target(m, error));
    for (int set = 0;
         set < m->sets.count && m->cut.failure == MF_VERDICT_AGREE && m->wrong_step < 0; set++)
        judge_set(m, set);
    if (m->meets_unknowns && !m->report->points.count && m->judgement->verdict == MF_VERDICT_AGREE)
        mf_pronounce(m->judgement, MF_VERDICT_INCONCLUSIVE, "every step is an unknown op");
    return MF_OK;
}

/* Shows what leads up to the wrong step from the cuts before it. Returns whether any was hidden. */
static bool show_segment(model *m) {
    mf_segment segment = segment_to(m, m->wrong_step);
    mf_ops ops = mf_segment_ops(&segment);
    bool more = false;
    for (int i = 0, next = 0; i < m->wrong_step; i++) {
        step *at = &m->steps.items[i];
        if (at->op != ops.items[next])
            continue;
        next++;
        more |= at->role == HIDDEN && can_show(at->op);
        at->role = can_show(at->op) ? SHOWN : HIDDEN;
    }
    free(ops.items);
    return more;
}

/* Narrows a wrong step down to an op, unless showing more makes the fault go away. */
static mf_status locate(model *m, mf_error *error) {
    if (m->wrong_step < 0 || m->wrong_step == m->steps.count)
        return MF_OK;
    int found = m->wrong_step;
    mf_judgement *first = m->judgement, closer = {0};
    mf_steps *report = m->report, again = {0};
    m->judgement = &closer;
    m->report = &again;
    mf_status status = !m->target->saved && show_segment(m) ? judge_steps(m, error) : MF_OK;
    m->judgement = first;
    m->report = report;
    if (m->wrong_step >= 0 && m->wrong_step < found) {
        found = m->wrong_step;
        closer.all = first->all;
        /* The later step is wrong for certain, even if its cause is only suspect. */
        bool certain = closer.verdict <= first->verdict;
        mf_judgement_free(certain ? first : &closer);
        *first = certain ? closer : *first;
        mf_points points = report->points;
        report->points = again.points;
        again.points = points;
    } else {
        mf_judgement_free(&closer);
    }
    mf_steps_free(&again);
    mf_buffer name = {0};
    mf_append_op(&name, m->steps.items[found].op);
    report->wrong_line = m->steps.items[found].op->location.line;
    report->wrong_op = mf_buffer_take(&name);
    mf_pronounce(first, first->verdict, "in %s, %s", report->wrong_op, first->reason);
    return status;
}

/* Plans each set of inputs, and keeps those whose run has an envelope. */
static void plan_sets(model *m, const mf_case *test) {
    mf_tensor_sets_free(&m->flat.inputs);
    MF_EACH (set, test->inputs) {
        if (plan(m, set, &test->inputs.items[set], &(mf_error){0}) != MF_OK)
            continue;
        mf_push(&m->flat.inputs, mf_tensors_copy(&test->inputs.items[set]));
        mf_push(&m->sets, set);
    }
}

/* The first plan went on from made-up values. */
static mf_status plan_past_unknowns(model *m, mf_error *error) {
    MF_EACH (i, m->steps)
        m->steps.items[i].role = is_opaque(m->steps.items[i].op) ? m->steps.items[i].role : HIDDEN;
    MF_TRY(ask_target(m, error));
    for (int set = 0; set < m->sets.count && m->cut.failure == MF_VERDICT_AGREE; set++)
        plan(m, set, &m->flat.inputs.items[set], &(mf_error){0});
    return MF_OK;
}

static mf_status observe_uncut(model *m, const mf_case *test, mf_error *error) {
    mf_case planned = *test;
    planned.inputs = m->flat.inputs;
    MF_TRY(m->target->observe(m->target->context, &planned, &m->uncut, error));
    if (m->uncut.failure == MF_VERDICT_AGREE && m->sets.items[0] == 0)
        m->report->uncut = mf_tensors_copy(&m->uncut.results.items[0]);
    adopt_failure(m, &m->uncut, "");
    return MF_OK;
}

/* Where the model returns the op's results, side by side; or -1. */
static int position_of(const model *m, const mf_op *op) {
    const mf_op *exit = mf_entry_block(&m->flat)->last;
    for (int i = 0; can_show(op) && i + op->results.count <= exit->operands.count; i++) {
        int same = 0;
        while (same < op->results.count && mf_operand_value(exit, i + same) == mf_result(op, same))
            same++;
        if (same == op->results.count && !mf_ignores(&m->target->scrutiny, i))
            return i;
    }
    return -1;
}

/* Counts the uses of an op's results: by the model's return unless it is ignored, and by others. */
static void count_uses(const model *m, const mf_op *op, int *returned, int *others) {
    const mf_op *exit = mf_entry_block(&m->flat)->last;
    *returned = *others = 0;
    MF_EACH (i, op->results) {
        MF_EACH_USE (use, mf_result(op, i))
            *others += use->user != exit;
        MF_EACH (j, exit->operands)
            *returned += mf_operand_value(exit, j) == mf_result(op, i) &&
                         !mf_ignores(&m->target->scrutiny, j);
    }
}

/* The ops that give the model's results are steps too. */
static void show_results(model *m) {
    MF_EACH (i, m->steps) {
        step *at = &m->steps.items[i];
        int returned, others;
        count_uses(m, at->op, &returned, &others);
        if (at->role == HIDDEN && returned && can_show(at->op))
            at->role = SHOWN;
        if (!returned && !others)
            at->role = HIDDEN;
        m->report->cuts += at->role == CUT;
    }
}

static void adopt_saved_cuts(model *m) {
    const mf_op *exit = mf_entry_block(&m->flat)->last;
    if (exit->operands.count != m->target->saved->count)
        return;
    mf_push(&m->cut.results, mf_tensors_copy(m->target->saved));
    MF_EACH (i, m->steps) {
        step *at = &m->steps.items[i];
        int returned, others;
        count_uses(m, at->op, &returned, &others);
        at->position = returned ? position_of(m, at->op) : -1;
        if (at->position < 0)
            at->position =
                mf_recover_call(at->op, exit, &m->target->scrutiny, m->cut.results.items);
        at->role = at->position < 0 ? HIDDEN : others || mf_calls_lapack(at->op) ? CUT : SHOWN;
        m->report->cuts += at->role == CUT;
        m->meets_unknowns |= is_unchecked(at);
    }
    if (!m->report->cuts)
        return;
    mf_push(&m->sets, 0);
    m->cut.failure = m->uncut.failure = MF_VERDICT_AGREE;
    mf_push(&m->uncut.results, mf_tensors_copy(m->target->saved));
}

static mf_status judge_model(model *m, const mf_case *test, mf_error *error) {
    if (test->entry->regions.items[0]->blocks.count != 1)
        return MF_OK;
    mf_flatten_case(&m->flat, m->target->limits);
    for (const mf_op *op = mf_entry_block(&m->flat)->first; op->next; op = op->next)
        mf_push(&m->steps, (step){op, HIDDEN, -1});
    while (m->known.count <= m->flat.module->value_count)
        mf_push(&m->known, NULL);
    if (m->target->saved)
        adopt_saved_cuts(m);
    else
        plan_sets(m, test);
    m->report->taken = m->sets.count > 0;
    if (!m->report->taken)
        return MF_OK;
    if (!m->target->saved) {
        MF_TRY(observe_uncut(m, test, error));
        if (m->uncut.failure != MF_VERDICT_AGREE)
            return MF_OK;
        if (m->guessed)
            MF_TRY(plan_past_unknowns(m, error));
        show_results(m);
    }
    MF_TRY(judge_steps(m, error));
    return locate(m, error);
}

mf_status mf_judge_stepwise(const mf_backend *target, const mf_case *test, bool trusts_unknowns,
                            mf_judgement *judgement, mf_steps *steps, mf_error *error) {
    *steps = (mf_steps){0};
    mf_judgement own = {0};
    model m = {.target = target, .flat = mf_case_clone(test), .judgement = &own, .report = steps};
    mf_status status = judge_model(&m, test, error);
    if (status == MF_OK && steps->taken)
        mf_merge_steps(&m, trusts_unknowns, judgement);
    else
        mf_judgement_free(&own);
    mf_outcome_free(&m.cut);
    mf_outcome_free(&m.uncut);
    free(m.steps.items);
    free(m.sets.items);
    free(m.known.items);
    mf_case_free(&m.flat);
    return status;
}

void mf_steps_free(mf_steps *steps) {
    free(steps->wrong_op);
    mf_case_free(&steps->segment);
    mf_points_free(&steps->points);
    mf_tensors_free(&steps->uncut);
    *steps = (mf_steps){0};
}
