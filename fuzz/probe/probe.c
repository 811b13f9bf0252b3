#include "fuzz/probe/probe.h"

#include "base/interrupt.h"
#include "oracles/run/check.h"
#include "oracles/run/pack.h"

#include <ctype.h>

static mf_status check_as_one(mf_target *target, const mf_case *cases, int count,
                              mf_judgement *judgement, mf_error *error) {
    if (count == 1)
        return mf_check(target, cases, "", judgement, error);
    mf_expectation *expectations = mf_alloc((size_t)count, sizeof *expectations);
    mf_status status = MF_OK;
    mf_pack pack = mf_pack_begin(target->registry, false);
    for (int i = 0; i < count && status == MF_OK; i++) {
        status = mf_expect_on(target, &cases[i], &expectations[i], error);
        if (status == MF_OK && mf_can_be_packed(&expectations[i]))
            mf_pack_add(&pack, &cases[i], &expectations[i]);
    }
    mf_pack_finish(&pack);
    if (status == MF_OK)
        status = mf_check(target, &pack.test, "", judgement, error);
    mf_pack_free(&pack);
    for (int i = 0; i < count; i++)
        mf_expectation_free(&expectations[i]);
    free(expectations);
    return status;
}

mf_status mf_probe_with(mf_probe *probe, const mf_case *cases, int count, mf_reply *reply,
                        mf_error *error) {
    *reply = (mf_reply){MF_VERDICT_AGREE};
    if (mf_interrupted())
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "interrupted, so no profile is written");
    mf_judgement judgement = {0};
    mf_status status = check_as_one(probe->target, cases, count, &judgement, error);
    probe->runs++;
    reply->verdict = judgement.verdict;
    if (status == MF_OK && judgement.verdict > MF_VERDICT_MISCOMPILE &&
        judgement.verdict <= MF_VERDICT_UNSUPPORTED)
        reply->reason = mf_strdup(judgement.reason);
    mf_judgement_free(&judgement);
    return status;
}

/* Numbers, types, quotations and the names of ops differ from one refusal to the next. */
static bool varies(mf_span word) {
    for (size_t i = 0; i < word.length; i++)
        if (isdigit((unsigned char)word.start[i]) || strchr("'\"%[{", word.start[i]) ||
            (word.start[i] == '.' && i + 1 < word.length))
            return true;
    return false;
}

void mf_learn_refusal(mf_profile *profile, const mf_reply *reply) {
    const char *message = reply->reason;
    enum { MOST_WORDS = 12 };
    static const char opening[] = "reports: ";
    if (reply->verdict != MF_VERDICT_UNSUPPORTED || mf_is_refusal(profile, message))
        return;
    const char *own = strstr(message, opening);
    mf_span rest = mf_span_of(own ? own + strlen(opening) : message);
    mf_buffer pattern = {0};
    for (int words = 0; rest.length && words < MOST_WORDS;) {
        mf_span word = mf_split(&rest, ' ');
        bool wild = !word.length || varies(word),
             after_wild = pattern.length && pattern.bytes[pattern.length - 1] == '*';
        if (wild && pattern.length && !after_wild)
            mf_append(&pattern, "*");
        else if (!wild)
            mf_appendf(&pattern, "%s%.*s", pattern.length && !after_wild ? " " : "",
                       MF_SPAN_ARGS(word));
        words += !wild;
    }
    const char *text = pattern.length ? pattern.bytes : message;
    mf_push_in(&profile->arena, &profile->refusals,
               mf_arena_text(&profile->arena, text, strlen(text)));
    mf_buffer_free(&pattern);
}

void mf_leave_out(mf_probe *probe, const char *what, const mf_reply *reply) {
    mf_learn_refusal(probe->profile, reply);
    bool refused = mf_is_refusal(probe->profile, reply->reason);
    mf_push(&probe->remarks,
            mf_format("%s (%s): %.200s", what,
                      mf_verdict_name(refused ? MF_VERDICT_UNSUPPORTED : reply->verdict),
                      reply->reason));
}

mf_status mf_run_probe(mf_probe *probe, mf_error *error) {
    mf_profile *profile = probe->profile = mf_profile_new();
    mf_push_in(&profile->arena, &profile->dialects, probe->dialect);
    profile->latitude = probe->target->latitude;
    for (const char *const *usual = MF_WORDS("unsupported", "not supported", "not yet supported",
                                             "unimplemented", "not implemented", "NotImplemented");
         *usual; usual++)
        mf_push_in(&profile->arena, &profile->refusals, *usual);
    MF_TRY(mf_probe_shapes(probe, error));
    return mf_probe_ops(probe, error);
}

void mf_probe_free(mf_probe *probe) {
    mf_profile_free(probe->profile);
    mf_strings_free(&probe->remarks);
}
