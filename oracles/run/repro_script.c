#include "oracles/run/repro_script.h"

#include "eval/edit.h"
#include "oracles/run/engine.h"
#include "tensor/candidates.h"
#include "text/printer.h"

extern const char mf_arrays_py[], mf_repro_check_py[];

/* A Python string that is `text` whatever it holds, and keeps its lines. */
static void append_string(mf_buffer *out, const char *text) {
    bool lines = strchr(text, '\n') != NULL;
    mf_append(out, lines ? "'''\\\n" : "'");
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;
        if (c == '\\' || c == '\'')
            mf_appendf(out, "\\%c", c);
        else if (c != '\n' && (c < ' ' || c > '~'))
            mf_appendf(out, "\\x%02x", c);
        else
            mf_append_bytes(out, text, 1);
    }
    mf_append(out, lines ? "'''" : "'");
}

void mf_append_python_bytes(mf_buffer *out, mf_span bytes) {
    mf_append(out, "b'");
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char c = (unsigned char)bytes.start[i];
        mf_appendf(out, c < ' ' || c > '~' || c == '\\' || c == '\'' ? "\\x%02x" : "%c", c);
    }
    mf_append(out, "'");
}

/* Python's floats are doubles, so a narrower one is written with all its digits. */
static void append_number(mf_buffer *out, mf_element element, mf_scalar value) {
    if (mf_is_string(element))
        mf_append_python_bytes(out, mf_string_text(&value.u));
    else if (mf_is_bool(element))
        mf_append(out, value.u ? "True" : "False");
    else
        mf_append_scalar(out, mf_is_integer(element) ? element : MF_F64, value);
}

static void append_bound(mf_buffer *out, mf_latitude latitude, mf_element element, mf_bound bound) {
    if (mf_is_open(&bound)) {
        mf_append(out, "None");
        return;
    }
    bool may_flush = mf_is_relaxed(latitude) && mf_is_inexact(element) &&
                     mf_reach(&bound) < mf_format_of(element)->tiny;
    if (bound.state == MF_EXACT && !may_flush) {
        append_number(out, element, bound.low);
        return;
    }
    mf_scalar low, high;
    mf_permitted_ends(element, &bound, &low, &high);
    mf_append(out, "(");
    append_number(out, element, may_flush ? (mf_scalar){.f = fmin(low.f, 0)} : low);
    mf_append(out, ", ");
    append_number(out, element, may_flush ? (mf_scalar){.f = fmax(high.f, 0)} : high);
    mf_append(out, ")");
}

static void append_permitted(mf_buffer *out, mf_latitude latitude, const mf_tensor *tensor,
                             int64_t lane) {
    const mf_candidate *candidates;
    int count = mf_candidates_at(tensor, lane, &candidates);
    if (!count)
        append_bound(out, latitude, tensor->element, mf_bound_at(tensor, lane));
    for (int i = 0; i < count; i++) {
        mf_append(out, i ? ", " : "[");
        append_bound(out, latitude, tensor->element, candidates[i].bound);
        mf_append(out, i + 1 < count ? "" : "]");
    }
}

/* With a latitude, lists what each lane permits in place of its value. */
static void append_tensors(mf_buffer *out, const char *key, const mf_tensors *tensors,
                           mf_latitude latitude) {
    mf_tensors leaves = {0};
    MF_EACH (i, *tensors)
        mf_flatten(tensors->items[i], &leaves);
    mf_appendf(out, "    '%s': [\n", key);
    MF_EACH (i, leaves) {
        const mf_tensor *tensor = leaves.items[i];
        mf_append(out, "        {'type': '");
        mf_append_element(out, tensor->element);
        mf_appendf(out, "', 'shape': %s, 'values': [", mf_dims_text(tensor->shape).text);
        for (int64_t lane = 0; lane < mf_lanes(tensor); lane++) {
            mf_append(out, !lane ? "" : lane % 16 ? ", " : ",\n            ");
            if (latitude == MF_NOMINAL)
                append_number(out, tensor->element, mf_get(tensor, lane));
            else
                append_permitted(out, latitude, tensor, lane);
        }
        mf_append(out, "]},\n");
    }
    mf_append(out, "    ],\n");
    mf_tensors_free(&leaves);
}

static void append_options(mf_buffer *out, json_t *options) {
    const char *name;
    json_t *value;
    mf_append(out, "    'options': {");
    json_object_foreach (options, name, value) {
        append_string(out, name);
        mf_append(out, ": ");
        if (json_is_string(value))
            append_string(out, json_string_value(value));
        else if (json_is_boolean(value))
            mf_append(out, json_is_true(value) ? "True" : "False");
        else
            mf_append_int(out, json_integer_value(value));
        mf_append(out, ", ");
    }
    mf_append(out, "},\n");
}

/* Before the engine is imported, which is when it reads them. */
static void append_environment(mf_buffer *out, const char *const *settings) {
    if (!settings)
        return;
    mf_appendf(out,
               "\nimport os\nimport re\n\n"
               "# Variables such as XLA_FLAGS were not set when the bug was found.\n"
               "STEERING = '%s'\nOF_DEVICES = '%s'\n"
               "for name in list(os.environ):\n"
               "    if re.search(STEERING, name) and not re.search(OF_DEVICES, name):\n"
               "        del os.environ[name]\n",
               mf_steering_variables, mf_device_variables);
    for (; *settings; settings++) {
        mf_span value = mf_span_of(*settings), name = mf_split(&value, '=');
        mf_appendf(out, "os.environ['%.*s'] = '%.*s'\n", MF_SPAN_ARGS(name), MF_SPAN_ARGS(value));
    }
}

/* In one file, the modules need not import each other. */
static void append_module_source(mf_buffer *out, const char *source) {
    mf_append(out, "\n\n");
    for (mf_span rest = mf_span_of(source); rest.length;) {
        mf_span line = mf_split(&rest, '\n');
        if (!mf_starts_with(line.start, "from arrays import"))
            mf_appendf(out, "%.*s\n", MF_SPAN_ARGS(line));
    }
}

/* A token has no array. */
const char *mf_write_repro(const mf_target *target, const mf_evidence *evidence, mf_repro repro,
                           mf_buffer *out) {
    mf_case copy = {0};
    char *text = repro.text ? mf_strdup(repro.text)
                            : mf_module_text(mf_module_with_main(evidence->test, &copy));
    mf_append(out,
              "#!/usr/bin/env python3\n\"\"\"Shows a bug, and exits with 1 while it is there. It "
              "needs only the engine below.\"\"\"\n\nfrom math import inf, nan\n\nFOUND_IN = ");
    append_string(out, target->version);
    mf_append(out, "\nSYMPTOM = ");
    append_string(out, evidence->judgement->reason);
    mf_append(out, "\nMODULE = ");
    append_string(out, text);
    mf_appendf(out, "\nCASE = {\n    'verdict': '%s',\n    'seconds': %g,\n",
               mf_verdict_name(evidence->judgement->verdict), target->timeout);
    mf_appendf(out, "    'results': %d,\n",
               mf_count_leaves(mf_signature(evidence->test->entry)->results));
    append_options(out, repro.options);
    append_tensors(out, "inputs", &evidence->test->inputs.items[0], MF_NOMINAL);
    if (repro.output) {
        mf_append(out, "    'output': ");
        append_string(out, repro.output);
        mf_append(out, ",\n");
    } else {
        mf_append(out,
                  "    # Each is the right value, (lowest, highest), or None for any value.\n");
        append_tensors(out, "permitted", &evidence->judgement->expected, target->latitude);
    }
    mf_append(out, "}\n");
    append_environment(out, target->settings);
    append_module_source(out, mf_arrays_py);
    append_module_source(out, repro.engine_source);
    append_module_source(out, mf_repro_check_py);
    mf_appendf(out, "\n\nreproduce(%s, MODULE, CASE)\n", repro.function);
    json_decref(repro.options);
    mf_case_free(&copy);
    free(text);
    return "repro.py";
}
