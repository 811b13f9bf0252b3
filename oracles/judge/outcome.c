#include "oracles/judge/outcome.h"

/* A message goes into findings, which are filed from one machine and read on another. */
static void drop_directories(char *message) {
    for (char *at = message; (at = strchr(at, '/')); at++) {
        size_t length = strcspn(at, " \t\n'\"`,:;()[]");
        const char *name = (const char *)memrchr(at, '/', length) + 1;
        if ((at == message || strchr(" \t\n'\"`=([", at[-1])) && name > at + 2 &&
            name < at + length)
            memmove(at, name, strlen(name) + 1);
    }
}

void mf_outcome_fail(mf_outcome *outcome, mf_verdict failure, const char *format, ...) {
    mf_error line;
    va_list arguments;
    va_start(arguments, format);
    mf_vfail(&line, MF_OK, MF_NOWHERE, format, arguments);
    va_end(arguments);
    drop_directories(line.message);
    free(outcome->message);
    outcome->message = mf_strdup(line.message);
    outcome->failure = failure;
}

static bool defines(const mf_op *first, const mf_op *last, const char *name) {
    for (const mf_op *op = first; first && op != last->next; op = op->next)
        if (mf_symbol_name(op) && mf_streq(mf_symbol_name(op), name))
            return true;
    return false;
}

void mf_credit_passes(const mf_outcome *outcome, const mf_op *first, const mf_op *last, bool bare,
                      mf_judgement *judgement) {
    MF_EACH (i, outcome->fired) {
        const char *text = outcome->fired.items[i], *place = strstr(text, " @");
        mf_span pass = {text, place ? (size_t)(place - text) : strlen(text)};
        bool wanted = place ? defines(first, last, place + strlen(" @")) : bare;
        for (int j = 0; wanted && j < judgement->fired.count; j++)
            wanted = !mf_span_is(pass, judgement->fired.items[j]);
        if (wanted)
            mf_push(&judgement->fired, mf_format("%.*s", MF_SPAN_ARGS(pass)));
    }
}

void mf_outcome_free(mf_outcome *outcome) {
    mf_strings_free(&outcome->fired);
    mf_tensor_sets_free(&outcome->results);
    MF_EACH (i, outcome->stages)
        mf_module_free(outcome->stages.items[i].module);

    free(outcome->stages.items);
    free(outcome->message);
    *outcome = (mf_outcome){.failure = MF_VERDICT_AGREE};
}
