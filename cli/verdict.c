#include "cli/verdict.h"

#include "fuzz/report/picture.h"
#include "oracles/judge/explain.h"
#include "oracles/judge/likelihood.h"
#include "oracles/judge/reference.h"
#include "oracles/run/observe.h"
#include "tensor/candidates.h"
#include "text/literal.h"

enum { MOST_ELEMENTS_SHOWN = 256, MOST_ELEMENTS_EXPLAINED = 1 << 16 };

/* Each line goes to the terminal, and under its key to the JSON object. */
static void show(cli *app, json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, json_string(text));
    if (!app->flags.json)
        printf("  %-10s %s\n", key, text);
}

static void show_and_clear(cli *app, json_t *object, const char *key, mf_buffer *text) {
    if (text->length)
        show(app, object, key, text->bytes);
    mf_buffer_free(text);
}

static void show_inputs(const cli_verdict *verdict) {
    const mf_tensors *inputs = &verdict->test->inputs.items[verdict->judgement->set];
    MF_EACH (i, *inputs) {
        mf_buffer text = {0};
        if (inputs->items[i]->count <= MOST_ELEMENTS_SHOWN)
            mf_append_literal(&text, inputs->items[i],
                              mf_signature(verdict->test->entry)->inputs.items[i]);
        else
            mf_appendf(&text, "a generated %s; 'misfold reduce' writes it out",
                       mf_value_type_text(inputs->items[i]).text);
        printf("  %-10s %s\n", "input", text.bytes);
        mf_buffer_free(&text);
    }
}

static void show_wrong_lane(cli *app, const mf_judgement *judgement, json_t *object) {
    const mf_tensor *expected = judgement->expected.items[judgement->result],
                    *observed = judgement->observed.items[judgement->result];
    mf_buffer text = {0};
    mf_appendf(&text, "result %d ", judgement->result);
    mf_append_lane_index(&text, expected, judgement->lane);
    mf_appendf(&text, "%s(%lld of %lld are wrong)", expected->shape.count ? " " : "",
               (long long)judgement->wrong_lanes, (long long)mf_lanes(expected));
    show_and_clear(app, object, "element", &text);
    mf_append_permitted(&text, expected, judgement->lane);
    show_and_clear(app, object, judgement->verdict == MF_VERDICT_SUSPECT ? "likely" : "permitted",
                   &text);
    mf_append_scalar(&text, observed->element, mf_get(observed, judgement->lane));
    show_and_clear(app, object, "observed", &text);
}

static void show_steps(cli *app, const mf_steps *steps, json_t *object) {
    json_object_set_new(object, "cuts", json_integer(steps->cuts));
    json_object_set_new(object, "loosest", json_real(steps->loosest));
    if (steps->wrong_line)
        json_object_set_new(object, "line", json_integer(steps->wrong_line));
    if (!app->flags.json && steps->loosest_line)
        printf("  %-10s %d; the loosest step, on line %d, permits an error of about %.1e\n", "cuts",
               steps->cuts, steps->loosest_line, steps->loosest);
}

/* The latitude of the device that gave the results, or NULL if that is not known. A header such as
 * "version: jax 0.12.0 on cpu" is believed. */
static mf_latitude device_of(const cli_verdict *verdict) {
    static const struct {
        const char *name;
        mf_latitude latitude;
    } devices[] = {{" on cpu", MF_RELAXED},
                   {" on gpu", MF_GPU},
                   {" on cuda", MF_GPU},
                   {" on rocm", MF_GPU},
                   {" on tpu", MF_TPU}};
    const char *version = mf_find_note(verdict->test, "version");
    for (int i = 0; !verdict->target && version && i < MF_COUNT(devices); i++)
        if (strstr(version, devices[i].name))
            return devices[i].latitude;
    return verdict->target ? verdict->target->latitude : NULL;
}

static void hint_at_precision(cli *app, const cli_verdict *verdict, int set,
                              const mf_tensors *observed, mf_buffer *text) {
    mf_latitude device = device_of(verdict);
    if (!device || device == MF_GPU || device == MF_TPU)
        mf_explain_matmul_precision(verdict->test, set, observed, device, &app->limits, text);
}

static void show_fault(cli *app, const cli_verdict *verdict, json_t *object) {
    const mf_judgement *judgement = verdict->judgement;
    bool certain = judgement->verdict == MF_VERDICT_MISCOMPILE;
    mf_buffer text = {0};
    if (verdict->steps && verdict->steps->wrong_op) {
        mf_appendf(&text, "%s is the first op whose result leaves its %s", verdict->steps->wrong_op,
                   certain ? "envelope" : "likely band");
        if (verdict->steps->hidden_by_cuts)
            mf_append(&text, ", but only with no cuts: the fault needs the ops before it too");
        show_and_clear(app, object, "first_op", &text);
        return;
    }
    if (verdict->target && certain)
        mf_explain_first_wrong_op(verdict->target, verdict->test, judgement->set,
                                  verdict->options ? verdict->options : "", &text);
    show_and_clear(app, object, "first_op", &text);
    if (judgement->lane >= 0)
        hint_at_precision(app, verdict, judgement->set, &judgement->observed, &text);
    if (!text.length && !certain && !verdict->target && !verdict->steps)
        mf_append(&text, "to find the op, run 'misfold diff' where the engine is, or dump the case "
                         "again with cuts=True");
    show_and_clear(app, object, "hint", &text);
}

static void show_resolution(cli *app, const mf_judgement *judgement, json_t *object) {
    double resolution = mf_loosest_resolution(judgement);
    json_t *unchecked = json_array();
    mf_buffer text = {0};
    json_object_set_new(object, "resolution", cli_json_error(resolution));
    for (int i = 0; !mf_is_finding(judgement->verdict) && i < judgement->results.count; i++) {
        if (mf_is_resolved(judgement->results.items[i].likely))
            continue;
        json_array_append_new(unchecked, json_integer(i));
        mf_appendf(&text, "%s%d", text.length ? ", " : "", i);
    }
    json_object_set_new(object, "unchecked", unchecked);
    if (!app->flags.json && text.length)
        printf("  %-10s result%s %s; --ignore-result N waives one\n", "unchecked",
               strchr(text.bytes, ',') ? "s" : "", text.bytes);
    if (!app->flags.json && judgement->verdict == MF_VERDICT_AGREE && resolution > 0)
        printf("  %-10s a relative error of %.1e would have shown\n", "resolution", resolution);
    mf_buffer_free(&text);
}

static void show_errors(cli *app, const mf_case *test, const mf_tensors *observed, json_t *object) {
    mf_tensors reference = {0}, own = {0};
    mf_error ignored;
    json_t *errors = json_array();
    bool known = mf_results_in_f64(test, &app->limits, &reference, &ignored) == MF_OK &&
                 mf_run_flat(&(mf_run_options){MF_NOMINAL, &app->limits}, test->entry,
                             &test->inputs.items[0], &own, &ignored) == MF_OK;
    for (int i = 0; known && i < MF_MIN(reference.count, observed->count); i++) {
        const mf_tensor *wanted = reference.items[i], *found = observed->items[i];
        if (!mf_is_inexact(wanted->element) ||
            !mf_same_element(found->element, own.items[i]->element) ||
            found->count != wanted->count || own.items[i]->count != wanted->count)
            continue;
        double theirs = mf_relative_error(found, wanted),
               ours = mf_relative_error(own.items[i], wanted);
        json_array_append_new(errors,
                              json_pack("{si so so}", "result", i, "observed",
                                        cli_json_error(theirs), "misfold", cli_json_error(ours)));
        if (!app->flags.json)
            printf("  %-10s result %d: observed %.1e, misfold's own %.1e\n", "f64_error", i, theirs,
                   ours);
    }
    if (json_array_size(errors))
        json_object_set(object, "f64_error", errors);
    json_decref(errors);
    mf_tensors_free(&reference);
    mf_tensors_free(&own);
}

/* Only inputs with an envelope are known to end, so only those may go to a target. */
static void observe_again(cli *app, const cli_verdict *verdict, mf_outcome *outcome) {
    mf_case first = *verdict->test;
    mf_expectation expectation;
    mf_error ignored;
    first.inputs.count = 1;
    if (mf_expect_case(&first, verdict->latitude, &app->limits, &expectation, &ignored) == MF_OK &&
        expectation.sets.count)
        mf_observe(verdict->target, &first, verdict->options ? verdict->options : "", outcome,
                   &ignored);
    mf_expectation_free(&expectation);
}

/* What a verdict that found nothing wrong leaves unsaid. */
static void show_doubts(cli *app, const cli_verdict *verdict, json_t *object) {
    const mf_judgement *judgement = verdict->judgement;
    const mf_case *test = verdict->test;
    bool blurred = judgement->verdict == MF_VERDICT_INCONCLUSIVE,
         rounds_factors = mf_narrowing_at(verdict->latitude, MF_PRECISION_DEFAULT, MF_F32).format;
    mf_buffer text = {0};
    /* Finding the op costs another run, which a model that agrees need not wait for. */
    bool wide = blurred || 2 * judgement->floats.meaningful < judgement->floats.counted;
    if (mf_judged_sharpness(judgement) < 1 &&
        (blurred ||
         (!wide && !verdict->steps && judgement->all.counted <= MOST_ELEMENTS_EXPLAINED)))
        mf_explain_blur(test, verdict->latitude, &app->limits, &text);
    show_and_clear(app, object, "opened_by", &text);
    mf_explain_unknown_ops(test, &text);
    blurred &= !text.length; /* an f64 run would not know their results either */
    show_and_clear(app, object, "unknown", &text);
    if (verdict->target)
        mf_explain_untested(verdict->target, test, &text);
    show_and_clear(app, object, "untested", &text);

    mf_outcome outcome = {0};
    const mf_tensors *observed =
        verdict->steps && verdict->target ? &verdict->steps->uncut : verdict->observed;
    if (!observed && verdict->target && (blurred || rounds_factors)) {
        observe_again(app, verdict, &outcome);
        observed = outcome.results.items;
    }
    if (observed && observed->count && blurred)
        show_errors(app, test, observed, object);
    if (observed && observed->count && rounds_factors)
        mf_explain_matmul_precision(test, 0, observed, verdict->latitude, &app->limits, &text);
    if (!text.length && !verdict->steps && !verdict->target && blurred && judgement->floats.bounded)
        mf_append(&text, "a dump with cuts=True, or 'misfold diff', is judged in steps, which "
                         "keeps the bounds tight");
    show_and_clear(app, object, "hint", &text);
    mf_outcome_free(&outcome);
}

json_t *cli_show_verdict(cli *app, cli_trial *trial, const cli_verdict *verdict) {
    const mf_judgement *judgement = verdict->judgement;
    const char *name = mf_verdict_name(judgement->verdict);
    double sharpness = mf_judged_sharpness(judgement);
    json_t *object = json_pack("{ss sf ss}", "verdict", name, "sharpness", sharpness, "latitude",
                               mf_latitude_name(verdict->latitude));
    if (verdict->target)
        json_object_set_new(object, "target", json_string(verdict->target->name));
    if (!app->flags.json)
        printf("%s%s%s (sharpness %.2f, %s)\n", verdict->target ? verdict->target->name : "",
               verdict->target ? ": " : "", name, sharpness, mf_latitude_name(verdict->latitude));
    if (judgement->reason)
        show(app, object, "reason", judgement->reason);
    if (mf_is_finding(judgement->verdict) && verdict->options && *verdict->options)
        show(app, object, "options", verdict->options);
    if (verdict->made_up_inputs)
        show(app, object, "inputs",
             "made up, since neither --input nor an '// input:' line gives any");
    if (mf_is_finding(judgement->verdict) && verdict->made_up_inputs && !app->flags.json)
        show_inputs(verdict);
    if (mf_is_wrong_result(judgement->verdict) && judgement->lane >= 0)
        show_wrong_lane(app, judgement, object);
    show_resolution(app, judgement, object);
    trial->verdicts[judgement->verdict]++;
    if (app->flags.html)
        mf_append_picture(&trial->picture, verdict->target ? verdict->target->name : NULL,
                          judgement,
                          verdict->steps && verdict->steps->points.count ? &verdict->steps->points
                                                                         : &judgement->results);

    if (verdict->steps)
        show_steps(app, verdict->steps, object);
    if (mf_is_wrong_result(judgement->verdict))
        show_fault(app, verdict, object);
    else if (judgement->verdict >= MF_VERDICT_INCONCLUSIVE)
        show_doubts(app, verdict, object);
    return object;
}
