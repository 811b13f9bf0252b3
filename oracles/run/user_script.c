#include "oracles/run/user_script.h"

#include "oracles/run/check.h"
#include "oracles/run/python.h"
#include "oracles/run/repro_script.h"
#include "tensor/candidates.h"

#include <ctype.h>

enum { MOST_LISTED = 2048, SECONDS_TO_IMPORT = 60 };

void mf_append_numpy_dtype(mf_buffer *out, mf_element element) {
    const char *name = mf_format_of(element)->name;
    if (mf_is_bool(element) || mf_is_string(element)) {
        mf_append(out, mf_is_bool(element) ? "\"bool\"" : "\"object\"");
    } else if (mf_is_integer(element)) {
        mf_appendf(out, "\"%sint%d\"", mf_is_unsigned(element) ? "u" : "", element.bits);
    } else if (mf_is_complex(element)) {
        mf_appendf(out, "\"complex%d\"", 2 * element.bits);
    } else {
        mf_appendf(out, "\"%sfloat%d", element.format == MF_FORMAT_BF16 ? "b" : "", element.bits);
        for (const char *at = strchr(name, 'E'); at && *at; at++)
            mf_appendf(out, "%s%c", *at == 'E' ? "_" : "", tolower((unsigned char)*at));
        mf_append(out, "\"");
    }
}

void mf_append_python_tuple(mf_buffer *out, mf_dims dims) {
    mf_append(out, "(");
    MF_EACH (d, dims)
        mf_appendf(out, "%s%lld", d ? ", " : "", (long long)dims.at[d]);
    mf_append(out, dims.count == 1 ? ",)" : ")");
}

static void append_number(mf_buffer *out, mf_element element, mf_scalar value) {
    if (mf_is_bool(element))
        mf_append(out, value.u ? "True" : "False");
    else if (mf_is_string(element))
        mf_append_python_bytes(out, mf_string_text(&value.u));
    else if (mf_is_inexact(element) && !isfinite(value.f))
        mf_appendf(out, "%snp.%s", signbit(value.f) ? "-" : "", isnan(value.f) ? "nan" : "inf");
    else
        mf_append_scalar(out, mf_part_element(element), value);
}

static void append_element(mf_buffer *out, const mf_tensor *tensor, int64_t index) {
    int parts = mf_parts(tensor->element);
    for (int part = 0; part < parts; part++) {
        mf_append(out, part ? ", " : parts > 1 ? "complex(" : "");
        append_number(out, tensor->element, mf_get(tensor, parts * index + part));
    }
    mf_append(out, parts > 1 ? ")" : "");
}

static void append_nested(mf_buffer *out, const mf_tensor *tensor, int depth, int64_t *next) {
    if (depth == tensor->shape.count) {
        append_element(out, tensor, (*next)++);
        return;
    }
    mf_append(out, "[");
    for (int64_t i = 0; i < tensor->shape.at[depth]; i++) {
        mf_append(out, i ? ", " : "");
        append_nested(out, tensor, depth + 1, next);
    }
    mf_append(out, "]");
}

void mf_append_python_values(mf_buffer *out, const mf_tensor *tensor) {
    append_nested(out, tensor, 0, &(int64_t){0});
}

/* The reducer's plain data repeats itself. Gives 0 for data that has no short period. */
static int64_t period_of(const mf_tensor *tensor) {
    enum { FEW = 16, LONGEST = 100 };
    size_t size = mf_element_size(tensor->element);
    for (int64_t period = 1; tensor->count > FEW && period <= MF_MIN(tensor->count / 2, LONGEST);
         period++)
        if (!memcmp(tensor->data, (const char *)tensor->data + (size_t)period * size,
                    (size_t)(tensor->count - period) * size))
            return period;
    return 0;
}

bool mf_append_numpy_array(mf_buffer *out, const mf_tensor *tensor) {
    int64_t period = mf_is_tuple(tensor) ? 0 : period_of(tensor);
    if (mf_is_tuple(tensor) || (!period && tensor->count > MOST_LISTED))
        return false;
    bool resized = period || !tensor->count;
    mf_append(out, resized ? "np.resize(np.array([" : "np.array(");
    for (int64_t i = 0; i < period; i++) {
        mf_append(out, i ? ", " : "");
        append_element(out, tensor, i);
    }
    if (!resized)
        mf_append_python_values(out, tensor);
    mf_append(out, resized ? "], " : ", ");
    mf_append_numpy_dtype(out, tensor->element);
    if (resized) {
        mf_append(out, "), ");
        mf_append_python_tuple(out, tensor->shape);
    }
    mf_append(out, ")");
    return true;
}

/* `got` is a Python number, so a narrow float is compared with all its digits. */
static void append_condition(mf_buffer *out, mf_element element, const mf_bound *bound,
                             mf_scalar observed) {
    mf_element wide = mf_is_inexact(element) ? MF_F64 : element;
    mf_scalar low = bound->low, high = low;
    if (bound->state != MF_EXACT)
        mf_permitted_ends(element, bound, &low, &high);
    if (mf_is_inexact(element) && isnan(low.f)) {
        mf_append(out, "np.isnan(got)");
    } else if (mf_is_inexact(element) && bound->state == MF_EXACT && !low.f && !observed.f) {
        mf_appendf(out, "got == 0 and %snp.signbit(got)", signbit(low.f) ? "" : "not ");
    } else if (low.u == high.u) {
        mf_append(out, "got == ");
        append_number(out, wide, low);
    } else {
        append_number(out, wide, low);
        mf_append(out, " <= got <= ");
        append_number(out, wide, high);
    }
}

static void append_lane_check(mf_buffer *out, const mf_tensor *expected, const mf_tensor *observed,
                              int64_t lane) {
    mf_dims index = expected->shape;
    int64_t rest = lane / mf_parts(expected->element);
    for (int d = index.count - 1; d >= 0; rest /= expected->shape.at[d--])
        index.at[d] = rest % expected->shape.at[d];
    mf_append(out, ".item(");
    MF_EACH (d, index)
        mf_appendf(out, "%s%lld", d ? ", " : "", (long long)index.at[d]);
    mf_appendf(out, ")%s\nassert ",
               !mf_is_complex(expected->element) ? ""
               : lane % 2                        ? ".imag"
                                                 : ".real");
    const mf_candidate *candidates;
    mf_bound bound = mf_bound_at(expected, lane);
    int count = mf_candidates_at(expected, lane, &candidates);
    for (int i = 0; i < MF_MAX(count, 1); i++) {
        mf_append(out, i ? " or " : "");
        append_condition(out, expected->element, count ? &candidates[i].bound : &bound,
                         mf_get(observed, lane));
    }
    mf_append(out, ", got\n");
}

static bool append_check(mf_buffer *out, const mf_judgement *judgement) {
    int result = judgement->result;
    if (judgement->verdict == MF_VERDICT_CRASH)
        return true;
    if (!mf_is_wrong_result(judgement->verdict) || judgement->symptom == MF_WRONG_COUNT ||
        result >= MF_MIN(judgement->expected.count, judgement->observed.count))
        return false;
    const mf_tensor *expected = judgement->expected.items[result];
    mf_appendf(out, "got = np.asarray(results[%d])", result);
    if (judgement->lane >= 0) {
        append_lane_check(out, expected, judgement->observed.items[result], judgement->lane);
        return true;
    }
    mf_append(out, "\nassert (got.shape, got.dtype) == (");
    mf_append_python_tuple(out, expected->shape);
    mf_append(out, ", ");
    mf_append_numpy_dtype(out, expected->element);
    mf_append(out, "), (got.shape, got.dtype)\n");
    return true;
}

/* Workers reword their engines' errors a little. */
static bool has_most_words(const char *log, const char *message) {
    enum { SHORTEST = 4 };
    int words = 0, found = 0;
    for (const char *at = message; *at;) {
        size_t length = 0;
        while (isalpha((unsigned char)at[length]))
            length++;
        words += length >= SHORTEST;
        found += length >= SHORTEST && memmem(log, strlen(log), at, length);
        at += MF_MAX(length, 1);
    }
    return words && 3 * found >= 2 * words;
}

static bool fails_alike(const mf_process *process, const mf_judgement *judgement, bool same_value) {
    static const char mark[] = "\nAssertionError: ";
    const char *log = mf_buffer_text(&process->log), *message = strstr(log, mark);
    if (judgement->verdict == MF_VERDICT_CRASH)
        return judgement->signal
                   ? mf_fatal_signal(process) == judgement->signal
                   : !mf_process_succeeded(process) && has_most_words(log, judgement->reason);
    if (!message || !same_value || judgement->lane < 0)
        return message;
    const mf_tensor *observed = judgement->observed.items[judgement->result];
    if (mf_is_string(observed->element))
        return true;
    double wanted = mf_scalar_number(mf_part_element(observed->element),
                                     mf_get(observed, judgement->lane)),
           got = mf_starts_with(message + strlen(mark), "True")
                     ? 1
                     : strtod(message + strlen(mark), NULL);
    return got == wanted || (isnan(got) && isnan(wanted));
}

/* Otherwise the assertion might fail because the script computes something else. */
static bool means_the_same(const mf_target *target, const mf_case *test, mf_span text) {
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_expectation expectation = {0};
    mf_judgement judgement = {0};
    mf_op *entry;
    mf_outcome_read(&outcome, target, "the framework", text);
    bool same =
        outcome.stages.count &&
        mf_find_entry(outcome.stages.items[0].module, NULL, &entry, &(mf_error){0}) == MF_OK &&
        mf_expect_on(target, test, &expectation, &(mf_error){0}) == MF_OK;
    if (same) {
        judgement = mf_begin_judgement(&expectation);
        mf_judge_function(&expectation, entry, target->limits, &judgement);
        same = judgement.verdict >= MF_VERDICT_INCONCLUSIVE;
    }
    mf_judgement_free(&judgement);
    mf_expectation_free(&expectation);
    mf_outcome_free(&outcome);
    return same;
}

/* A front end that the engine itself must do without is set up in a folder of its own. */
static const char runner[] = "import sys\n"
                             "sys.path[:] = [*filter(None, sys.path), sys.prefix + '/front-end']\n"
                             "exec(sys.stdin.read())\n";

static bool is_confirmed(const mf_target *target, const mf_evidence *evidence,
                         const mf_user_script *parts, const char *text) {
    const mf_python_state *state = target->state;
    mf_command command = state->worker.command;
    mf_process process = {0};
    command.arguments = MF_WORDS(state->python, "-c", runner);
    bool confirmed = mf_process_run(&process, &command, mf_span_of(text),
                                    SECONDS_TO_IMPORT + target->timeout, &(mf_error){0}) == MF_OK &&
                     fails_alike(&process, evidence->judgement, parts->same_value) &&
                     (!parts->lowering ||
                      means_the_same(target, evidence->test, mf_buffer_span(&process.received)));
    mf_process_free(&process);
    return confirmed;
}

const char *mf_confirm_user_script(const mf_target *target, const mf_evidence *evidence,
                                   mf_user_script parts, mf_buffer *out) {
    const mf_tensors *inputs = &evidence->test->inputs.items[0];
    mf_buffer head = {0}, tail = {0};
    bool written = true;
    mf_appendf(&head, "%s\n\nargs = [%s", parts.program, inputs->count > 1 ? "\n" : "");
    MF_EACH (i, *inputs) {
        mf_append(&head, inputs->count > 1 ? "    " : "");
        written &= mf_append_numpy_array(&head, inputs->items[i]);
        mf_append(&head, inputs->count > 1 ? ",\n" : "");
    }
    mf_append(&head, "]\n");
    mf_append(&tail, parts.run);
    written &= append_check(&tail, evidence->judgement);
    char *text = mf_format("%s%s%s", head.bytes, parts.lowering ? parts.lowering : "", tail.bytes);
    bool confirmed = written && is_confirmed(target, evidence, &parts, text);
    if (confirmed)
        mf_appendf(out, "%s%s", head.bytes, tail.bytes);
    free(text);
    mf_buffer_free(&head);
    mf_buffer_free(&tail);
    return confirmed ? parts.name : NULL;
}
