/* Tries each op on each type. A trial is a generated case that has the op, and otherwise only ops
 * that the target has taken, so a refusal has one suspect. Trials are packed, and a pack that is
 * refused is halved. */
#include "format/profile_file.h"
#include "fuzz/corpus/cases.h"
#include "fuzz/probe/probe.h"

enum { TRIALS = 2, ATTEMPTS = 24, ALIKE_REFUSALS = 4, SAMPLES = 100, SAMPLE_OPS = 20, PACK = 10 };

typedef enum { UNTRIED, TAKEN, REFUSED } standing;

typedef struct {
    mf_probe *probe;
    mf_error *error;
    mf_elements types, proven; /* all, and those that some op has been taken on */
    standing *standings;       /* by op and type */

    /* The op that is being tried. */
    const mf_op_kind *kind;
    mf_element element;
    bool trusting; /* its trials may have untried ops, as for ops that only come together */
    MF_ARRAY(mf_case) trials; /* TRIALS for each of `tried` */
    mf_elements tried, refused;
    mf_reply refusal; /* the first */
    bool unalike;     /* its refusals differ, or it was taken */
} prober;

static standing *standing_of(const prober *p, const mf_op_kind *kind, mf_element element) {
    int type = mf_find_element(p->types, element);
    return type < 0 ? NULL : &p->standings[kind->index * p->types.count + type];
}

static bool suits_trial(const void *context, const mf_op *op) {
    const prober *p = context;
    const mf_target *target = p->probe->target;
    mf_element element = mf_main_element(op);
    const standing *known = standing_of(p, op->kind, element);
    if (!mf_needs_listing(op->kind))
        return true;
    if (!known || !mf_target_accepts(target, op))
        return false;
    if (op->kind == p->kind)
        return mf_same_element(element, p->element);
    return *known == TAKEN || (p->trusting && *known == UNTRIED);
}

static bool is_trial(const prober *p, const mf_gen_options *options, const mf_case *test) {
    MF_WALK (op, test->module->root)
        if (!suits_trial(p, op))
            return false;
    return mf_meets_demands(options, test);
}

/* Another type is mixed in, for the ops that convert. */
static bool add_trial(prober *p, mf_choices *choices) {
    const mf_target *target = p->probe->target;
    mf_element elements[] = {p->element, p->element, p->element};
    mf_gen_options options = {.dialect = p->probe->dialect,
                              .latitude = target->latitude,
                              .ops = 1,
                              .input_sets = 1,
                              .elements = {elements, MF_COUNT(elements)},
                              .habits = MF_SMALL_TENSORS,
                              .accepts = suits_trial,
                              .context = p,
                              .profile = p->probe->profile,
                              .focus = p->kind};
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (p->proven.count)
            elements[2] = p->proven.items[mf_choose(choices, p->proven.count)];
        mf_case test = mf_generate_once(target->registry, &options, choices);
        if (is_trial(p, &options, &test)) {
            mf_push(&p->trials, test);
            return true;
        }
        mf_case_free(&test);
    }
    return false;
}

static bool runs_code(const mf_op_kind *kind) {
    return kind->def->regions || kind->def->flow.kind != MF_FLOW_NONE;
}

/* A region is filled with whatever the profile lists, and each op that is then turned down costs
 * time, the more if it has regions itself. */
static void list_helpers(prober *p) {
    const mf_registry *registry = p->probe->target->registry;
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        bool taken = false, refused = false;
        MF_EACH (t, p->types) {
            taken |= *standing_of(p, kind, p->types.items[t]) == TAKEN;
            refused |= *standing_of(p, kind, p->types.items[t]) == REFUSED;
        }
        bool cheap = !kind->def->generate || !runs_code(kind);
        mf_profile_entry(p->probe->profile, registry, kind)->listed =
            kind == p->kind || (p->trusting ? taken || (cheap && !refused) : taken && cheap);
    }
}

static void make_trials(prober *p) {
    list_helpers(p);
    mf_choices choices = mf_choices_from_seed(mf_hash_text(p->kind->name, 0), p->trusting);
    MF_EACH (i, p->types) {
        p->element = p->types.items[i];
        if (*standing_of(p, p->kind, p->element) != UNTRIED || !add_trial(p, &choices))
            continue;
        mf_push(&p->tried, p->element);
        while (p->trials.count % TRIALS) {
            mf_case last = p->trials.items[p->trials.count - 1];
            if (!add_trial(p, &choices))
                mf_push(&p->trials, mf_case_clone(&last));
        }
    }
}

static void note_taken(prober *p, const mf_case *test) {
    MF_WALK (op, test->module->root) {
        if (!mf_needs_listing(op->kind))
            continue;
        mf_element element = mf_main_element(op);
        *standing_of(p, op->kind, element) = TAKEN;
        if (mf_find_element(p->proven, element) < 0)
            mf_push(&p->proven, element);
    }
    p->unalike = true;
}

/* Takes over the reply. */
static void note_refused(prober *p, mf_element element, mf_reply reply) {
    *standing_of(p, p->kind, element) = REFUSED;
    mf_push(&p->refused, element);
    if (!p->refusal.reason) {
        p->refusal = reply;
        return;
    }
    p->unalike |= !mf_streq(p->refusal.reason, reply.reason);
    mf_learn_refusal(p->probe->profile, &reply);
    free(reply.reason);
}

/* Its trials go one by one, since a compiler may not take a pack. One refusal rules the type out.
 * A crash does so only if every trial has one: otherwise it is a bug, for a hunt to find. */
static mf_status try_alone(prober *p, int index) {
    const mf_case *trials = &p->trials.items[(size_t)index * TRIALS];
    for (int i = 0, crashes = 0; i < TRIALS; i++) {
        mf_reply reply;
        MF_TRY(mf_probe_with(p->probe, &trials[i], 1, &reply, p->error));
        if (reply.reason &&
            (reply.verdict == MF_VERDICT_UNSUPPORTED ||
             mf_is_refusal(p->probe->profile, reply.reason) || ++crashes == TRIALS)) {
            note_refused(p, p->tried.items[index], reply);
            return MF_OK;
        }
        free(reply.reason);
    }
    for (int i = 0; i < TRIALS; i++)
        note_taken(p, &trials[i]);
    return MF_OK;
}

/* Tries the types from `first` up to `end`. Refusals that are alike to the letter on several types
 * are not about the type, and then the rest are not tried. */
static mf_status try_types(prober *p, int first, int end) {
    if (!p->unalike && p->refused.count >= ALIKE_REFUSALS) {
        for (int i = first; i < end; i++) {
            *standing_of(p, p->kind, p->tried.items[i]) = REFUSED;
            mf_push(&p->refused, p->tried.items[i]);
        }
        return MF_OK;
    }
    if (end - first <= 1)
        return end > first ? try_alone(p, first) : MF_OK;
    mf_reply reply;
    MF_TRY(mf_probe_with(p->probe, &p->trials.items[(size_t)first * TRIALS], (end - first) * TRIALS,
                         &reply, p->error));
    for (int i = first * TRIALS; !reply.reason && i < end * TRIALS; i++)
        note_taken(p, &p->trials.items[i]);
    if (!reply.reason)
        return MF_OK;
    free(reply.reason);
    MF_TRY(try_types(p, first, (first + end) / 2));
    return try_types(p, (first + end) / 2, end);
}

static void remark_on(prober *p, const mf_op_kind *kind, mf_elements types, const mf_reply *reply) {
    mf_buffer what = {0};
    mf_appendf(&what, "%s%s", kind->name, types.count ? " on " : "");
    mf_append_elements(&what, types);
    mf_leave_out(p->probe, what.bytes, reply);
    mf_buffer_free(&what);
}

static mf_status try_op(prober *p, const mf_op_kind *kind) {
    p->kind = kind;
    p->tried.count = p->refused.count = 0;
    p->unalike = false;
    make_trials(p);
    if (p->tried.count && p->probe->report)
        p->probe->report(kind->name);
    mf_status status = try_types(p, 0, p->tried.count);
    if (p->refusal.reason)
        remark_on(p, kind, p->refused, &p->refusal);
    free(p->refusal.reason);
    p->refusal = (mf_reply){0};
    while (p->trials.count)
        mf_case_free(&p->trials.items[--p->trials.count]);
    return status;
}

/* An op that needs others gets its trials once those have been taken. */
static mf_status try_all(prober *p) {
    enum { ROUNDS = 3 };
    const mf_registry *registry = p->probe->target->registry;
    for (int round = 1; round <= ROUNDS; round++) {
        p->trusting = round == ROUNDS;
        MF_EACH (i, registry->kinds) {
            const mf_op_kind *kind = registry->kinds.items[i];
            if (kind->def->generate && mf_needs_listing(kind) && (round > 1 || !runs_code(kind)) &&
                mf_draws_on(p->probe->dialect, kind->dialect))
                MF_TRY(try_op(p, kind));
        }
    }
    return MF_OK;
}

/* An op that was never refused is listed without types. A type that no op took is dropped. */
static void list_ops(const prober *p) {
    mf_profile *profile = p->probe->profile;
    const mf_registry *registry = p->probe->target->registry;
    profile->types = (mf_elements){0};
    MF_EACH (t, p->types)
        if (mf_find_element(p->proven, p->types.items[t]) >= 0)
            mf_push_in(&profile->arena, &profile->types, p->types.items[t]);
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        mf_elements taken = {0};
        bool refused = false;
        MF_EACH (t, profile->types) {
            standing known = *standing_of(p, kind, profile->types.items[t]);
            refused |= known == REFUSED;
            if (known == TAKEN)
                mf_push_in(&profile->arena, &taken, profile->types.items[t]);
        }
        *mf_profile_entry(profile, registry, kind) =
            (mf_profile_op){taken.count > 0, refused ? taken : (mf_elements){0}};
    }
}

/* Ordinary cases show how well the profile fits, and how the rarer refusals are worded. */
static mf_status try_samples(prober *p, const mf_case *cases, int count) {
    mf_reply reply;
    MF_TRY(mf_probe_with(p->probe, cases, count, &reply, p->error));
    if (reply.reason && count == 1) {
        mf_learn_refusal(p->probe->profile, &reply);
        p->probe->refused += mf_is_refusal(p->probe->profile, reply.reason);
    }
    bool halves = reply.reason && count > 1;
    free(reply.reason);
    if (halves)
        MF_TRY(try_samples(p, cases, count / 2));
    return halves ? try_samples(p, cases + count / 2, count - count / 2) : MF_OK;
}

static mf_status sample(prober *p) {
    mf_probe *probe = p->probe;
    mf_gen_options options = {probe->dialect, .ops = SAMPLE_OPS, .profile = probe->profile};
    mf_status status = MF_OK;
    if (probe->report)
        probe->report("whole cases");
    while (probe->sampled < SAMPLES && status == MF_OK) {
        mf_case cases[PACK];
        for (int i = 0; i < PACK; i++)
            cases[i] = mf_generate_numbered(probe->target->registry, probe->target, &options, 0,
                                            probe->sampled++);
        status = try_samples(p, cases, PACK);
        for (int i = 0; i < PACK; i++)
            mf_case_free(&cases[i]);
    }
    return status;
}

mf_status mf_probe_ops(mf_probe *probe, mf_error *error) {
    prober p = {probe, error, probe->profile->types};
    p.standings = mf_alloc((size_t)probe->target->registry->kinds.count * (size_t)p.types.count,
                           sizeof *p.standings);
    mf_status status = try_all(&p);
    if (status == MF_OK && !p.proven.count)
        status =
            mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE, "the target takes no op of %s%s%s",
                    probe->dialect->name, probe->remarks.count ? ", such as " : "",
                    probe->remarks.count ? probe->remarks.items[probe->remarks.count - 1] : "");
    if (status == MF_OK) {
        list_ops(&p);
        status = sample(&p);
    }
    free(p.standings);
    free(p.proven.items);
    free(p.trials.items);
    free(p.tried.items);
    free(p.refused.items);
    return status;
}
