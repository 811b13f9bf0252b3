#include "cli/verdict.h"

#include "oracles/explain.h"
#include "text/literal.h"

enum { MOST_ELEMENTS_SHOWN = 256 };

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
    mf_bound bound = mf_bound_at(expected, judgement->lane);
    mf_buffer text = {0};
    mf_appendf(&text, "result %d ", judgement->result);
    mf_append_lane_index(&text, expected, judgement->lane);
    mf_appendf(&text, "%s(%lld of %lld are wrong)", expected->shape.count ? " " : "",
               (long long)judgement->wrong_lanes, (long long)mf_lanes(expected));
    show_and_clear(app, object, "element", &text);
    mf_append_bound(&text, expected->element, &bound);
    show_and_clear(app, object, "permitted", &text);
    mf_append_scalar(&text, observed->element, mf_get(observed, judgement->lane));
    show_and_clear(app, object, "observed", &text);
}

json_t *cli_show_verdict(cli *app, const cli_verdict *verdict) {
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
    if (mf_is_finding(judgement->verdict) && verdict->made_up_inputs && !app->flags.json)
        show_inputs(verdict);
    if (judgement->verdict == MF_VERDICT_MISCOMPILE && judgement->lane >= 0)
        show_wrong_lane(app, judgement, object);

    mf_buffer text = {0};
    if (judgement->verdict == MF_VERDICT_MISCOMPILE && verdict->target) {
        mf_explain_first_wrong_op(verdict->target, verdict->test, judgement->set, verdict->options,
                                  &text);
        show_and_clear(app, object, "first_op", &text);
    } else if (judgement->verdict >= MF_VERDICT_INCONCLUSIVE && sharpness < 1) {
        mf_explain_blur(verdict->test, verdict->latitude, &app->limits, &text);
        show_and_clear(app, object, "opened_by", &text);
    }
    return object;
}
