#include "oracles/judge/effects.h"

#include "oracles/judge/convention.h"
#include "text/literal.h"

enum { MOST_ELEMENTS_SHOWN = 16 };

static void append_values(mf_buffer *out, const mf_tensors *values) {
    MF_EACH (i, *values) {
        const mf_tensor *value = values->items[i];
        mf_bound least = mf_least_known(value);
        mf_append(out, i ? ", " : "");
        if (value->count > MOST_ELEMENTS_SHOWN)
            mf_appendf(out, "a %s", mf_value_type_text(value).text);
        else if (value->count == 1 && mf_is_open(&least))
            mf_append_bound(out, value->element, &least);
        else
            mf_append_literal(out, value,
                              value->shape.count
                                  ? NULL
                                  : &(mf_type){.kind = MF_TYPE_SCALAR, .element = value->element});
    }
}

void mf_append_event(mf_buffer *out, const mf_event *event) {
    char *name = mf_event_name(event);
    mf_appendf(out, "%s(", name);
    append_values(out, &event->operands);
    mf_append(out, event->results.count ? ") -> " : ")");
    append_values(out, &event->results);
    free(name);
}

static bool is_same_kind(const mf_event *a, const mf_event *b) {
    bool call = mf_has_trait(a->op, MF_FUNCTION);
    return mf_streq(a->op->name, b->op->name) && a->operands.count == b->operands.count &&
           (!call || mf_streq(mf_symbol_name(a->op), mf_symbol_name(b->op)));
}

static void append_nth_event(mf_buffer *out, const mf_trace *trace, int index) {
    if (index < trace->events.count)
        mf_append_event(out, &trace->events.items[index]);
    else
        mf_append(out, "nothing");
}

static bool find_wrong_event(mf_latitude latitude, const mf_trace *expected,
                             const mf_trace *observed, int index, mf_buffer *line) {
    if (index >= MF_MIN(expected->events.count, observed->events.count) ||
        !is_same_kind(&expected->events.items[index], &observed->events.items[index])) {
        mf_appendf(line, "effect %d is ", index);
        append_nth_event(line, observed, index);
        mf_append(line, ", but must be ");
        append_nth_event(line, expected, index);
        return true;
    }
    const mf_event *wanted = &expected->events.items[index],
                   *found = &observed->events.items[index];
    bool wrong = false;
    for (int i = 0; i < wanted->operands.count && !wrong; i++) {
        char *name = mf_event_name(wanted),
             *subject = mf_format("in effect %d, operand %d of %s", index, i, name);
        wrong = mf_describe_wrong_value(latitude, subject, wanted->operands.items[i],
                                        found->operands.items[i], line);
        free(subject);
        free(name);
    }
    return wrong;
}

/* A tensor that has become a buffer is the function's to overwrite. */
static bool find_wrong_buffer(mf_latitude latitude, const char *noun, const mf_tensors *expected,
                              const mf_tensors *observed, mf_buffer *line) {
    bool wrong = false;
    for (int i = 0; i < MF_MIN(expected->count, observed->count) && !wrong; i++) {
        char *subject = mf_format("on return, %s %d", noun, i);
        wrong = expected->items[i] && observed->items[i] &&
                mf_describe_wrong_value(latitude, subject, expected->items[i], observed->items[i],
                                        line);
        free(subject);
    }
    return wrong;
}

static int operand_count_of(const mf_event *event) {
    return mf_has_trait(event->op, MF_FUNCTION) ? mf_signature(event->op)->inputs.count
                                                : event->op->operands.count;
}

static const mf_type *operand_type_of(const mf_event *event, int operand) {
    return mf_has_trait(event->op, MF_FUNCTION) ? mf_signature(event->op)->inputs.items[operand]
                                                : mf_operand_type(event->op, operand);
}

/* Whether a pass has normalised the layout of a buffer that the event takes. */
static bool has_new_layout(const mf_trace *expected, const mf_trace *observed, int index) {
    if (index >= MF_MIN(expected->events.count, observed->events.count))
        return false;
    const mf_event *old = &expected->events.items[index], *now = &observed->events.items[index];
    /* Tuples have been flattened. */
    int count = MF_MIN(old->operands.count, MF_MIN(operand_count_of(old), operand_count_of(now)));
    for (int i = 0; is_same_kind(old, now) && i < count; i++)
        if (mf_has_other_layout(operand_type_of(old, i), operand_type_of(now, i)) &&
            !mf_dims_equal(old->operands.items[i]->shape, now->operands.items[i]->shape))
            return true;
    return false;
}

bool mf_find_wrong_effect(mf_latitude latitude, const mf_trace *expected, const mf_trace *observed,
                          mf_judgement *judgement) {
    mf_buffer line = {0};
    bool wrong = false;
    for (int i = 0; i < MF_MAX(expected->events.count, observed->events.count) && !wrong; i++) {
        if (has_new_layout(expected, observed, i)) {
            mf_pronounce(judgement, MF_VERDICT_UNSUPPORTED,
                         "the variant gives an effect its buffer in another layout");
            return true;
        }
        wrong = find_wrong_event(latitude, expected, observed, i, &line);
    }
    wrong =
        wrong ||
        find_wrong_buffer(latitude, "argument", &expected->arguments, &observed->arguments,
                          &line) ||
        (expected->lent.count == observed->lent.count &&
         find_wrong_buffer(latitude, "external buffer", &expected->lent, &observed->lent, &line));
    if (wrong) {
        mf_pronounce(judgement, MF_VERDICT_MISCOMPILE, "%s", line.bytes);
        judgement->symptom = MF_WRONG_EFFECT;
    }
    mf_buffer_free(&line);
    return wrong;
}
