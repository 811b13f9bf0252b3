#include "oracles/run/refinement.h"

#include "oracles/judge/effects.h"
#include "oracles/run/trials.h"

enum { SAMPLES = 2048, FITTED_SAMPLES = 64, LEAST_TRIES = 24, MOST_EFFECTS_SHOWN = 12 };
/* In steps and element operations. A boundary value is often a loop's bound, so a run gets little
 * fuel at first, and the runs of one function have a budget. Its first few may take the most. */
enum { BRIEF_STEPS = 1 << 13, BUDGET = 1 << 22, MOST_EFFORT = 1 << 24, VARIANT_SLACK = 256 };
/* Large dynamic sizes make long loops. */
enum { SIZED_STEPS = 1 << 18 };

typedef struct {
    const mf_question *question;
    mf_answer *answer;
    mf_error *error;
    mf_trials trials;
    mf_limits limits;
    int64_t effort;
    bool met_world, starved;
    mf_tally all, floats;
    mf_judgement doubt; /* the gravest reason why an input was not judged */
    bool doubts_variant;
} inquiry;

void mf_answer_free(mf_answer *answer) {
    mf_judgement_free(&answer->judgement);
    mf_tensors_free(&answer->inputs);
    mf_strings_free(&answer->effects);
    free(answer->first_op);
    *answer = (mf_answer){0};
}

static void keep_counterexample(mf_answer *answer, const mf_expectation *expectation) {
    const mf_trace *trace = &expectation->traces.items[0];
    answer->inputs = mf_tensors_copy(&expectation->inputs.items[0]);
    for (int i = 0; i < MF_MIN(trace->events.count, MOST_EFFECTS_SHOWN); i++) {
        mf_buffer line = {0};
        mf_append_event(&line, &trace->events.items[i]);
        mf_push(&answer->effects, mf_buffer_take(&line));
    }
}

static void swap(mf_judgement *a, mf_judgement *b) {
    mf_judgement kept = *a;
    *a = *b;
    *b = kept;
}

static void judge_input(inquiry *q, const mf_expectation *expectation) {
    mf_judgement judgement = mf_begin_judgement(expectation), variant = {MF_VERDICT_AGREE};
    mf_limits limits = q->limits;
    limits.of[MF_LIMIT_STEPS] = mf_size_multiply(
        MF_MIN(limits.of[MF_LIMIT_STEPS], MF_MAX(expectation->effort, BRIEF_STEPS)), VARIANT_SLACK);
    limits.of[MF_LIMIT_WORK] = mf_size_multiply(limits.of[MF_LIMIT_WORK], VARIANT_SLACK);
    variant.lane = -1;
    q->effort += mf_judge_function(expectation, q->question->after, &limits, &variant);
    if (variant.verdict == MF_VERDICT_MISCOMPILE) {
        keep_counterexample(q->answer, expectation);
        swap(&variant, &q->answer->judgement);
    } else if (variant.verdict != MF_VERDICT_AGREE && !q->doubts_variant) {
        q->doubts_variant = true;
        swap(&variant, &q->doubt);
    } else if (variant.verdict == MF_VERDICT_AGREE && judgement.verdict == MF_VERDICT_AGREE) {
        q->answer->judged++;
    } else if (!q->doubts_variant && judgement.verdict < q->doubt.verdict) {
        swap(&judgement, &q->doubt);
    }
    mf_judgement_free(&variant);
    mf_judgement_free(&judgement);
}

static mf_status try_inputs(inquiry *q, mf_tensors inputs) {
    mf_case test = {.entry = (mf_op *)q->question->before, .inputs = {&inputs, 1}};
    mf_world world = mf_trial_world(&q->trials, q->answer->tried++);
    mf_expectation expectation;
    mf_status status = mf_expect_under(&test, (mf_terms){q->question->latitude, &q->limits, &world},
                                       &expectation, q->error);
    if (status == MF_LIMIT || status == MF_INVALID) { /* an input may be a size that does not fit */
        expectation.obstacle = *q->error;
        status = MF_OK;
    }
    if (status == MF_OK)
        judge_input(q, &expectation);
    MF_EACH (i, inputs)
        q->effort += inputs.items[i]->count;
    q->effort += expectation.effort;
    q->starved |= expectation.obstacle.status == MF_OUT_OF_FUEL;
    q->met_world |= expectation.met_world;
    if (expectation.all.meaningful) {
        mf_tally_add(&q->all, &expectation.all);
        mf_tally_add(&q->floats, &expectation.floats);
    }
    mf_expectation_free(&expectation);
    return status;
}

static bool is_refuted(const inquiry *q) {
    return q->answer->judgement.verdict == MF_VERDICT_MISCOMPILE;
}

typedef mf_status input_source(const mf_trials *trials, int64_t number, const mf_limits *limits,
                               mf_tensors *inputs, mf_error *error);

/* Tries `count` inputs, or as many as the budget allows. Sets `*all` if that is all of them. */
static mf_status try_each(inquiry *q, input_source *source, int64_t count, int64_t budget,
                          bool *all) {
    int64_t number = 0, start = q->effort;
    for (; number < count && !is_refuted(q) &&
           q->effort - start < (number < LEAST_TRIES ? MOST_EFFORT : budget);
         number++) {
        mf_tensors inputs = {0};
        mf_status status = source(&q->trials, number, q->question->limits, &inputs, q->error);
        if (status == MF_OK)
            status = try_inputs(q, inputs);
        mf_tensors_free(&inputs);
        MF_TRY(status);
    }
    *all = number == count;
    return MF_OK;
}

/* Samples come before a long count, which the budget might cut short. */
static mf_status search(inquiry *q) {
    mf_answer *answer = q->answer;
    int64_t all = INT64_C(1) << q->trials.bits;
    bool few = all <= SAMPLES, complete = false;
    q->limits.of[MF_LIMIT_STEPS] = MF_MIN(q->limits.of[MF_LIMIT_STEPS], BRIEF_STEPS);
    if (few)
        MF_TRY(try_each(q, mf_nth_inputs, all, MOST_EFFORT, &complete));
    if (!complete || q->met_world)
        MF_TRY(try_each(q, mf_sampled_inputs, SAMPLES, BUDGET, &(bool){false}));
    bool hopeless = !answer->judged && q->doubt.verdict == MF_VERDICT_UNSUPPORTED;
    if (!few && q->trials.bits <= MF_MOST_EXHAUSTED_BITS && !hopeless && !is_refuted(q)) {
        int64_t tried = answer->tried, judged = answer->judged;
        MF_TRY(try_each(q, mf_nth_inputs, all, MOST_EFFORT, &complete));
        answer->tried -= complete ? tried : 0;
        answer->judged -= complete ? judged : 0;
    }
    q->limits.of[MF_LIMIT_STEPS] = MF_MIN(q->question->limits->of[MF_LIMIT_STEPS], SIZED_STEPS);
    if (!hopeless)
        MF_TRY(try_each(q, mf_sized_inputs, q->trials.sizings.count, MOST_EFFORT, &(bool){false}));
    if (!hopeless && !complete && !is_refuted(q) && !q->all.meaningful)
        mf_find_fits(q->trials.function, mf_trial_world(&q->trials, 0), q->question->limits,
                     &q->trials.fits);
    if (q->trials.fits.count)
        MF_TRY(try_each(q, mf_fitted_inputs, FITTED_SAMPLES, BUDGET, &(bool){false}));
    answer->exhaustive = complete && !q->met_world && !q->starved;
    q->limits = *q->question->limits;
    /* A function that is long on any input gets all of the fuel, twice. */
    for (int number = 0; q->starved && !answer->judged && !is_refuted(q) && number < 2; number++) {
        mf_tensors inputs = {0};
        mf_status status = (q->trials.fits.count ? mf_fitted_inputs : mf_sampled_inputs)(
            &q->trials, number, &q->limits, &inputs, q->error);
        if (status == MF_OK)
            status = try_inputs(q, inputs);
        mf_tensors_free(&inputs);
        MF_TRY(status);
    }
    return MF_OK;
}

mf_status mf_check_refinement(const mf_question *question, mf_answer *answer, mf_error *error) {
    *answer = (mf_answer){{MF_VERDICT_AGREE}};
    inquiry q = {question,
                 answer,
                 error,
                 mf_plan_trials(question->before, question->seed),
                 *question->limits,
                 .doubt = {MF_VERDICT_AGREE}};
    mf_hint_at_constants(&q.trials, question->after);
    mf_plan_sizes(&q.trials, question->after, question->limits);
    mf_status status = question->given ? try_inputs(&q, *question->given) : MF_OK;
    if (status == MF_OK && !question->only_given && !is_refuted(&q)) {
        answer->tried = answer->judged = 0;
        status = search(&q);
    }
    /* Undefined behaviour on some inputs leaves nothing to judge there, but an op or a variant
     * that misfold cannot follow leaves the question open. */
    if (!is_refuted(&q) &&
        (!answer->judged || q.doubts_variant || q.doubt.verdict == MF_VERDICT_UNSUPPORTED))
        swap(&q.doubt, &answer->judgement);
    answer->judgement.all = q.all;
    answer->judgement.floats = q.floats;
    mf_judgement_free(&q.doubt);
    return status;
}
