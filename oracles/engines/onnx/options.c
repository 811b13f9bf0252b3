#include "oracles/engines/onnx/runtime.h"

#include "oracles/run/blame.h"

/* As a target's argument: no option, and none is drawn. */
#define DEFAULTS "default"

static const mf_onnx_runtime *runtime_of(const mf_target *target) {
    return ((const mf_onnx_state *)target->state)->runtime;
}

static const mf_onnx_option *find_option(const mf_target *target, mf_span name) {
    const mf_onnx_option *option = runtime_of(target)->options;
    while (option->name && !mf_span_is(name, option->name))
        option++;
    return option->name ? option : NULL;
}

static bool suits(const mf_onnx_option *option, mf_span value) {
    if (option->values) {
        for (mf_span rest = mf_span_of(option->values); rest.length;) {
            mf_span each = mf_split(&rest, ' ');
            if (each.length == value.length && !memcmp(each.start, value.start, each.length))
                return true;
        }
        return false;
    }
    for (size_t i = 0; i < value.length; i++)
        if (!mf_is_name_character(value.start[i]) && value.start[i] != '+')
            return false;
    return value.length > 0;
}

mf_status mf_onnx_check_options(const mf_target *target, const char *options, mf_error *error) {
    for (mf_span rest = mf_span_of(options); rest.length && !mf_streq(options, DEFAULTS);) {
        mf_span value = mf_trim(mf_split(&rest, ',')), name = mf_split(&value, '=');
        const mf_onnx_option *option = find_option(target, name);
        if (option && !suits(option, value))
            return mf_fail(error, MF_INVALID, MF_NOWHERE, "%s's option %s takes %s%s, not '%.*s'",
                           target->def->name, option->name, option->values ? "one of " : "",
                           option->values ? option->values : "names with + between them",
                           MF_SPAN_ARGS(value));
        if (option || !name.length)
            continue;
        mf_buffer known = {0};
        for (option = runtime_of(target)->options; option->name; option++)
            mf_appendf(&known, "%s%s", known.length ? ", " : "", option->name);
        mf_fail(error, MF_INVALID, MF_NOWHERE, "%s has no option '%.*s'; it has %s",
                target->def->name, MF_SPAN_ARGS(name), known.bytes);
        mf_buffer_free(&known);
        return MF_INVALID;
    }
    return MF_OK;
}

/* A list grows, and any other value is replaced. */
json_t *mf_onnx_options(const mf_target *target, const char *options) {
    json_t *object = json_object();
    char *all = mf_format("%s,%s", target->argument ? target->argument : "", options);
    for (mf_span rest = mf_span_of(all); rest.length;) {
        mf_span value = mf_trim(mf_split(&rest, ','));
        const mf_onnx_option *option = find_option(target, mf_split(&value, '='));
        if (!option)
            continue;
        const char *old =
            option->values ? NULL : json_string_value(json_object_get(object, option->name));
        json_object_set_new(
            object, option->name,
            json_sprintf("%s%s%.*s", old ? old : "", old ? "+" : "", MF_SPAN_ARGS(value)));
    }
    free(all);
    return object;
}

void mf_onnx_choose_options(const mf_target *target, mf_batch batch, mf_choices *choices,
                            mf_buffer *options) {
    if (target->argument || MF_CHANCE(choices, "onnx.options.default", 45))
        return;
    for (const mf_onnx_option *option = runtime_of(target)->options; option->name; option++) {
        if (!option->drawn || !MF_CHANCE(choices, "onnx.options.each", 30))
            continue;
        mf_span chosen = {0}, rest = mf_span_of(option->drawn);
        for (int seen = 1; rest.length; seen++) {
            mf_span value = mf_split(&rest, ' ');
            chosen = mf_choose(choices, seen) == 0 ? value : chosen;
        }
        mf_appendf(options, "%s%s=%.*s", options->length ? "," : "", option->name,
                   MF_SPAN_ARGS(chosen));
    }
}

void mf_onnx_list_options(const mf_target *target, mf_strings *options) {
    const char *thorough = target->argument ? NULL : runtime_of(target)->thorough;
    for (mf_span rest = mf_span_of(thorough ? thorough : ""); rest.length;) {
        mf_span each = mf_split(&rest, ' ');
        mf_push(options, mf_format("%.*s", MF_SPAN_ARGS(each)));
    }
}

void mf_onnx_blame_options(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    mf_buffer kept = {0};
    for (mf_span rest = mf_span_of(evidence->options); rest.length;) {
        mf_span setting = mf_split(&rest, ','), value = setting;
        const mf_onnx_option *option = find_option(target, mf_split(&value, '='));
        char *without = mf_format("%s%.*s", mf_buffer_text(&kept), MF_SPAN_ARGS(rest));
        if (option && !mf_fails_under(target, evidence, without)) {
            mf_appendf(&kept, "%.*s,", MF_SPAN_ARGS(setting));
            mf_push(&blame->names, option->culprit ? mf_strdup(option->culprit)
                                                   : mf_format("%.*s", MF_SPAN_ARGS(setting)));
        }
        free(without);
    }
    mf_buffer_free(&kept);
}

bool mf_onnx_is_cured_by(mf_target *target, const mf_evidence *evidence, const char *option) {
    char *options = mf_format("%s,%s", evidence->options, option);
    bool cured = mf_verdict_under(target, evidence, options) >= MF_VERDICT_INCONCLUSIVE;
    free(options);
    return cured;
}
