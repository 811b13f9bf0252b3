/* New cases: generated, mutated and reduced. */
#include "api/api.h"

#include "gen/mutator.h"
#include "reduce/reduce.h"

/* The original's other notes tell of results that a new case need not have. */
static misfold_case *deliver(misfold_context *context, mf_case contents, mf_latitude latitude) {
    mf_clear_notes(&contents);
    mf_add_note(&contents, "latitude", mf_latitude_name(latitude));
    if (contents.entry)
        mf_add_note(&contents, "entry", mf_symbol_name(contents.entry));
    api_report(context, MF_OK, NULL);
    return api_case_of(context, contents);
}

misfold_case *misfold_generate(misfold_context *context, uint64_t seed) {
    API_ENTER(context);
    mf_choices choices = mf_choices_from_seed(seed, 0);
    mf_gen_options options = context->options;
    options.dialect = api_dialect(context);
    options.latitude = options.latitude == MF_NOMINAL ? MF_RELAXED : options.latitude;
    return deliver(context, mf_generate(&context->registry, &options, &choices), options.latitude);
}

typedef bool change(const mf_case *original, const mf_case *donor, const mf_gen_options *options,
                    mf_choices *choices, mf_case *mutant);

static mf_status check_parents(const misfold_case *test, const misfold_case *donor,
                               mf_run_options *run) {
    if (donor && donor->context != test->context)
        return API_REFUSE(test->context, "the donor belongs to another context");
    if (donor)
        MF_TRY(api_prepare_run(donor, run));
    return api_prepare_run(test, run);
}

static misfold_case *apply(change *make, const misfold_case *test, const misfold_case *donor,
                           uint64_t seed) {
    misfold_context *context = test->context;
    API_ENTER(context);
    mf_run_options run = {0};
    if (api_report(context, check_parents(test, donor, &run), NULL) != MISFOLD_OK)
        return NULL;
    mf_choices choices = mf_choices_from_seed(seed, 0);
    mf_gen_options options = context->options;
    options.dialect = NULL;
    options.latitude = run.latitude;
    mf_case mutant;
    if (make(&test->contents, donor ? &donor->contents : NULL, &options, &choices, &mutant))
        return deliver(context, mutant, run.latitude);
    api_conclude(context, MISFOLD_INCONCLUSIVE,
                 "no change that this seed tried keeps the case valid and defined");
    return NULL;
}

static bool mutate(const mf_case *original, const mf_case *donor, const mf_gen_options *options,
                   mf_choices *choices, mf_case *mutant) {
    return mf_mutate(original, options, choices, mutant);
}

misfold_case *misfold_mutate(const misfold_case *test, uint64_t seed) {
    return apply(mutate, test, NULL, seed);
}

misfold_case *misfold_cross_over(const misfold_case *test, const misfold_case *donor,
                                 uint64_t seed) {
    return apply(mf_cross_over, test, donor, seed);
}

size_t misfold_mutate_bytes(misfold_context *context, uint8_t *bytes, size_t size, size_t room,
                            uint64_t seed) {
    mf_choices choices = mf_choices_from_seed(seed, 1);
    misfold_case *original = mf_chance(&choices, MF_FRESH_PERCENT)
                                 ? NULL
                                 : misfold_parse(context, (const char *)bytes, size);
    bool usable = original && (original->contents.inputs.count ||
                               misfold_choose_inputs(original, seed) == MISFOLD_OK);
    misfold_case *mutant = usable ? apply(mf_derive, original, NULL, seed) : NULL;
    mutant = mutant ? mutant : misfold_generate(context, seed);
    char *text = misfold_print(mutant, MISFOLD_CASE_FILE);
    mf_span printed = mf_span_of(text);
    if (printed.length <= room) {
        memcpy(bytes, printed.start, printed.length);
        size = printed.length;
    }
    free(text);
    misfold_case_free(mutant);
    misfold_case_free(original);
    return MF_MIN(size, room);
}

typedef struct {
    misfold_context *context;
    api_host *host;
    misfold_test *interesting;
    void *user;
    bool stopped;
} callers_test;

/* The caller gets a copy, so nothing that it does can harm the reduction. */
static bool ask_caller(void *context, const mf_case *candidate) {
    callers_test *test = context;
    if (test->stopped)
        return false;
    misfold_case *copy = api_case_of(test->context, mf_case_clone(candidate));
    api_leave(test->host);
    misfold_answer answer = test->interesting(copy, test->user);
    *test->host = api_enter(test->context);
    misfold_case_free(copy);
    test->stopped = answer == MISFOLD_STOP;
    return answer == MISFOLD_KEEP;
}

static bool is_stopped(void *context) {
    return ((const callers_test *)context)->stopped;
}

static bool is_in_profile(void *context, const mf_op *op) {
    return mf_profile_takes(((const callers_test *)context)->context->profile, op);
}

misfold_case *misfold_reduce(const misfold_case *test, misfold_test *interesting, void *user) {
    misfold_context *context = test->context;
    API_ENTER(context);
    callers_test caller = {context, &host, interesting, user, false};
    mf_run_options run;
    mf_status status = api_choose_options(test, &run);
    if (status == MF_OK && !ask_caller(&caller, &test->contents))
        status = API_REFUSE(context, "there is nothing to reduce: the test does not keep the case");
    if (api_report(context, status, NULL) != MISFOLD_OK)
        return NULL;
    mf_case smallest = mf_case_clone(&test->contents);
    mf_reduce(&smallest, &(mf_reduce_options){.latitude = run.latitude,
                                              .limits = run.limits,
                                              .interesting = ask_caller,
                                              .should_stop = is_stopped,
                                              .context = &caller,
                                              .accepts = is_in_profile});
    return deliver(context, smallest, run.latitude);
}
