/* Sets of patterns, and the choice of one. */
#include "rewrite/pattern.h"

#include <assert.h>

/* A written pattern's weight is shared among its alternatives. */
enum { WEIGHT_UNIT = 64, SWARM_PERCENT = 20, OUTSIDE_SWARM = 16 };

static const mf_pattern_list *list_for(const mf_patterns *patterns, const mf_dialect *dialect) {
    MF_EACH (i, patterns->lists)
        if (patterns->lists.items[i].dialect == dialect)
            return &patterns->lists.items[i];
    return NULL;
}

static int weight_in(const mf_gen *gen, const mf_pattern *pattern) {
    if (gen->config.huge)
        return pattern->rule->large ? pattern->weight : 0;
    return mf_is_in_swarm(gen->choices->policy, pattern->rule->written, SWARM_PERCENT)
               ? OUTSIDE_SWARM * pattern->weight
               : pattern->weight;
}

/* From a sample, since a set has a thousand patterns and a case plants a few. */
static const mf_pattern *choose_pattern(mf_gen *gen, const mf_pattern *const *patterns, int count) {
    enum { SAMPLE = 24 };
    const mf_pattern *sample[SAMPLE];
    int weights[SAMPLE];
    for (int i = 0; i < SAMPLE && count; i++) {
        weights[i] = 0;
        for (int tries = 0; tries < SAMPLE && !weights[i]; tries++) {
            sample[i] = patterns[mf_choose(gen->choices, count)];
            weights[i] = weight_in(gen, sample[i]);
        }
    }
    int chosen = count ? mf_choose_weighted(gen->choices, weights, sizeof *weights, SAMPLE) : -1;
    return chosen < 0 ? NULL : sample[chosen];
}

static bool plant_any(const mf_planter *planter, mf_gen *gen) {
    enum { TRIES = 3 };
    const mf_pattern_list *list = list_for((const mf_patterns *)planter, gen->options->dialect);
    for (int tries = 0; list && tries < TRIES; tries++) {
        const mf_pattern *pattern =
            list->users.count && (!list->shipped.count || MF_GEN_CHANCE(gen, "pattern.users", 60))
                ? choose_pattern(gen, list->users.items, list->users.count)
                : choose_pattern(gen, list->shipped.items, list->shipped.count);
        if (pattern && mf_plant(gen, pattern, MF_GEN_CHANCE(gen, "pattern.broken", 55)))
            return true;
    }
    return false;
}

uint32_t mf_names_in(const mf_expr *expr) {
    uint32_t names = expr->form == MF_EXPR_NAME ? 1U << expr->name : 0;
    MF_EACH (i, expr->operands)
        names |= mf_names_in(expr->operands.items[i]);
    return names;
}

static void add_clauses(mf_arena *arena, mf_pattern *pattern, const mf_expr *condition) {
    if (condition && condition->form != MF_EXPR_AND)
        mf_push_in(arena, &pattern->clauses, (mf_clause){condition, mf_names_in(condition)});
    else if (condition)
        MF_EACH (i, condition->operands)
            add_clauses(arena, pattern, condition->operands.items[i]);
}

static bool suits(const mf_rule_case *rule, const mf_dialect *dialect) {
    MF_EACH (i, rule->match)
        if (rule->match.items[i]->form == MF_NODE_OP &&
            !mf_draws_on(dialect, rule->match.items[i]->kind->dialect))
            return false;
    return true;
}

static mf_status add_pattern(mf_patterns *patterns, const mf_rule_case *rule, bool users,
                             mf_error *error) {
    mf_arena *arena = &patterns->rules.arena;
    const mf_written_rule *written = &patterns->rules.written.items[rule->written];
    mf_pattern *pattern = MF_NEW(arena, mf_pattern);
    *pattern = (mf_pattern){rule, .weight = WEIGHT_UNIT * rule->weight / written->cases};
    add_clauses(arena, pattern, rule->condition);
    bool listed = false;
    MF_EACH (i, patterns->lists) {
        mf_pattern_list *list = &patterns->lists.items[i];
        if (!suits(rule, list->dialect))
            continue;
        mf_push_in(arena, users ? &list->users : &list->shipped, pattern);
        listed = true;
    }
    return listed ? MF_OK
                  : mf_fail(error, MF_INVALID, written->location,
                            "misfold generates no programs that have all of this pattern's ops");
}

mf_status mf_add_patterns(mf_patterns *patterns, const char *file, mf_span text, bool users,
                          const mf_limits *limits, mf_error *error) {
    int first = patterns->rules.cases.count;
    MF_TRY(mf_add_rules(&patterns->rules, file, text, limits, error));
    for (int i = first; i < patterns->rules.cases.count; i++)
        MF_TRY(add_pattern(patterns, patterns->rules.cases.items[i], users, error));
    return MF_OK;
}

static bool is_wanted(const mf_profile *profile, const mf_dialect *dialect) {
    for (int i = 0; profile && i < profile->dialects.count; i++)
        if (profile->dialects.items[i] == dialect)
            return true;
    return !profile || (profile->habits & MF_ANY_DIALECT);
}

mf_patterns *mf_patterns_new(const mf_registry *registry, const mf_profile *profile) {
    mf_patterns *patterns = mf_alloc(1, sizeof *patterns);
    *patterns = (mf_patterns){{plant_any}, {registry, .are_patterns = true}};
    mf_limits limits = mf_default_limits();
    MF_EACH (i, registry->dialects)
        if (registry->dialects.items[i]->gen)
            mf_push_in(&patterns->rules.arena, &patterns->lists,
                       (mf_pattern_list){registry->dialects.items[i]});
    MF_EACH (i, patterns->lists) {
        const mf_dialect *dialect = patterns->lists.items[i].dialect;
        if (!dialect->gen->patterns || !is_wanted(profile, dialect))
            continue;
        mf_status status =
            mf_add_patterns(patterns, dialect->name, mf_span_of(dialect->gen->patterns), false,
                            &limits, &(mf_error){0});
        assert(status == MF_OK);
        (void)status;
    }
    return patterns;
}

void mf_patterns_free(mf_patterns *patterns) {
    if (patterns)
        mf_rules_free(&patterns->rules);
    free(patterns);
}

const mf_planter *mf_planter_for(const mf_patterns *patterns, const mf_dialect *dialect) {
    const mf_pattern_list *list = patterns ? list_for(patterns, dialect) : NULL;
    return list && list->shipped.count + list->users.count ? &patterns->planter : NULL;
}

bool mf_can_plant(const mf_pattern *pattern, const mf_registry *registry,
                  const mf_gen_options *options) {
    enum { TRIES = 200 };
    bool planted = false;
    for (uint64_t seed = 0; seed < TRIES && !planted; seed++) {
        mf_choices choices = mf_choices_from_seed(seed, 0);
        mf_case test = {.module = mf_module_new(registry)};
        test.entry = mf_function_new(test.module, "main", true);
        mf_push(&test.inputs, (mf_tensors){0});
        mf_gen gen;
        mf_gen_start(&gen, &test, options, &choices);
        planted = mf_plant(&gen, pattern, false) != NULL;
        mf_gen_end(&gen);
        mf_case_free(&test);
    }
    return planted;
}
