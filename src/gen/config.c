/* The part of gen/generator.h that chooses what a case is like: its types, sizes, data and ops. */
#include "gen/generator.h"

/* The dialect's own list has the commoner types repeated, so a profile only thins it out. */
static void list_elements(mf_gen *gen) {
    const mf_gen_options *options = gen->options;
    mf_elements taken = options->profile ? options->profile->types : (mf_elements){0};
    MF_EACH (i, options->elements)
        mf_push(&gen->elements, options->elements.items[i]);
    if (gen->elements.count)
        return;
    for (const mf_element *each = options->dialect->gen->elements; each->kind != MF_KIND_NONE;
         each++)
        if (!taken.count || mf_find_element(taken, *each) >= 0)
            mf_push(&gen->elements, *each);
    MF_EACH (i, taken)
        if (mf_find_element(gen->elements, taken.items[i]) < 0)
            mf_push(&gen->elements, taken.items[i]);
}

static void choose_palette(mf_gen *gen) {
    const mf_element *all = gen->elements.items;
    int count = gen->elements.count;
    for (int i = 0; i < MF_COUNT(gen->config.palette); i++)
        gen->config.palette[i] = i && MF_GEN_CHANCE(gen, "case.one_type", 50)
                                     ? gen->config.palette[0]
                                     : all[mf_choose(gen->choices, count)];
}

static void fit_config_to(const mf_profile *profile, mf_case_config *config) {
    enum { MOST_ELEMENTS = 1 << 16 };
    int64_t least = MF_MIN(profile->sizes.least, MOST_ELEMENTS), needed = least;
    for (int rank = 1; rank < MF_MAX(MF_MIN(profile->ranks.least, MF_MAX_RANK), 2); rank++)
        needed = mf_size_multiply(needed, least);
    needed = MF_MIN(MF_MAX(needed, profile->elements.least), MOST_ELEMENTS);
    config->most_elements =
        MF_MAX(MF_MIN(MF_MAX(config->most_elements, 4 * needed), profile->elements.most), 1);
    if (profile->elements.least > 1)
        config->largest_size = (int)MF_MAX(config->largest_size, 2 * needed);
    config->empties &= least == 0 && profile->elements.least == 0;
}

static void choose_config(mf_gen *gen) {
    static const int constant_percents[] = {0, 20, 40, 40, 60, 60, 85, 100};
    static const mf_data_style integer_styles[] = {MF_DATA_SMALL, MF_DATA_ORDINARY,
                                                   MF_DATA_BOUNDARY};
    static const mf_data_style float_styles[] = {MF_DATA_SMALL, MF_DATA_SMALL, MF_DATA_ORDINARY,
                                                 MF_DATA_ORDINARY, MF_DATA_BOUNDARY};
    mf_case_config *config = &gen->config;
    choose_palette(gen);
    config->constant_percent = MF_CHOOSE_FROM(gen->choices, constant_percents);
    /* A few cases are large enough for vectorised, tiled and library kernels. */
    const struct {
        int weight, size, elements;
    } scales[] = {{MF_WEIGHT(gen->choices, "case.small", 184), 6, 128},
                  {MF_WEIGHT(gen->choices, "case.medium", 15), 40, 1200},
                  {MF_WEIGHT(gen->choices, "case.large", 1), 4200, 13000}};
    int scale = MF_CHOOSE_WEIGHTED(gen->choices, scales, MF_COUNT(scales), weight);
    config->largest_size = scales[MF_MAX(scale, 0)].size;
    config->most_elements = scales[MF_MAX(scale, 0)].elements;
    if (gen->options->habits & MF_SMALL_TENSORS) {
        config->largest_size = 4;
        config->most_elements = 24;
    }
    config->empties = MF_GEN_CHANCE(gen, "case.empties", 5);
    /* A vector has some lanes, and compilers unroll them all. */
    if (gen->options->dialect->gen->vector) {
        config->largest_size = MF_MIN(config->largest_size, 17);
        config->most_elements = MF_MIN(config->most_elements, 256);
        config->empties = false;
    }
    if (gen->options->profile)
        fit_config_to(gen->options->profile, config);
    config->integers = MF_CHOOSE_FROM(gen->choices, integer_styles);
    config->floats = MF_CHOOSE_FROM(gen->choices, float_styles);
    config->idiom_percent =
        gen->options->dialect->gen->idioms && MF_GEN_CHANCE(gen, "case.idioms", 50)
            ? MF_WEIGHT(gen->choices, "case.idiom_steps", 25)
            : 0;
    /* A dialect that leans on its own rows has few ops to a case, and needs them to belong
     * together. */
    if (gen->options->dialect->gen->idioms && gen->options->dialect->gen->favour)
        config->idiom_percent += MF_WEIGHT(gen->choices, "case.more_idiom_steps", 20);
    if (gen->options->planter && MF_GEN_CHANCE(gen, "case.patterns", 70))
        config->pattern_percent = MF_GEN_CHANCE(gen, "case.many_patterns", 40)
                                      ? MF_WEIGHT(gen->choices, "case.more_pattern_steps", 70)
                                      : MF_WEIGHT(gen->choices, "case.pattern_steps", 25);
    if (gen->options->values != MF_VALUES_MIXED)
        config->floats =
            gen->options->values == MF_VALUES_EXTREME ? MF_DATA_EXTREME : MF_DATA_ORDINARY;
    if ((gen->options->habits & MF_FINITE_FLOATS) && config->floats == MF_DATA_BOUNDARY)
        config->floats = MF_DATA_SMALL;
    config->theme = gen->options->dialect->gen->statements || gen->options->dialect->gen->favour
                        ? mf_choose_bits(gen->choices)
                        : 0;
    config->specials = config->floats == MF_DATA_BOUNDARY || config->floats == MF_DATA_EXTREME;
    config->least_sharpness = config->floats == MF_DATA_EXTREME ? 0.1 : 0.95;
}

bool mf_draws_on(const mf_dialect *dialect, const mf_dialect *other) {
    for (const char *const *name = dialect->gen->dialects; *name; name++)
        if (mf_streq(*name, other->name))
            return true;
    return false;
}

static void add_kind(mf_gen *gen, const mf_op_kind *kind, int weight) {
    mf_push(&gen->kinds, (mf_weighted_kind){kind, weight});
    gen->kinds_weight += weight;
}

/* Among the first kinds, whose weights add up to `total`. */
static const mf_op_kind *choose_kind(mf_gen *gen, int total) {
    const mf_weighted_kind *kinds = gen->kinds.items;
    return total
               ? kinds[mf_choose_of_total(gen->choices, &kinds->weight, sizeof *kinds, total)].kind
               : NULL;
}

const mf_op_kind *mf_gen_any_kind(mf_gen *gen) {
    if (!gen->scope.on_scalars)
        return choose_kind(gen, gen->kinds_weight);
    int *weights = mf_alloc((size_t)gen->kinds.count + 1, sizeof *weights);
    MF_EACH (i, gen->kinds)
        if (gen->kinds.items[i].kind->def->traits & MF_ELEMENTWISE)
            weights[i] = gen->kinds.items[i].weight;
    int chosen = mf_choose_weighted(gen->choices, weights, sizeof *weights, gen->kinds.count);
    free(weights);
    return chosen < 0 ? NULL : gen->kinds.items[chosen].kind;
}

static bool steers(const mf_op_def *def) {
    return def->regions || def->flow.kind != MF_FLOW_NONE || (def->traits & MF_EFFECTS);
}

/* Half the cases keep to a few kinds of op, which then meet each other often. */
static void choose_kinds(mf_gen *gen) {
    const mf_registry *registry = gen->module->registry;
    const mf_dialect *dialect = NULL;
    double (*favour)(const mf_op_kind *) = gen->options->dialect->gen->favour;
    int percent = mf_percent_of(gen->choices->policy, gen->options->dialect->gen->flow);
    bool drawn_on = false, favours_flow = percent && mf_gen_chance(gen, percent);
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        if (kind->dialect != dialect)
            drawn_on = mf_draws_on(gen->options->dialect, dialect = kind->dialect);
        bool wanted = kind->def->takes != MF_QUANTIZED || (gen->options->habits & MF_QUANTIZES);
        if (drawn_on && wanted && kind->def->generate &&
            mf_profile_lists(gen->options->profile, kind))
            add_kind(gen, kind,
                     (int)lround(100 * kind->def->weight * (favour ? favour(kind) : 1)) *
                         (favours_flow && steers(kind->def) ? 10 : 1) /
                         (mf_is_in_swarm(gen->choices->policy, kind->index, 40) ? 1 : 10));
    }
    int all = gen->kinds_weight;
    for (int favourites =
             all && MF_GEN_CHANCE(gen, "case.favourites", 50) ? (int)mf_gen_between(gen, 2, 6) : 0;
         favourites > 0; favourites--)
        add_kind(gen, choose_kind(gen, all), all / 3);
    const mf_op_kind *focus = gen->options->focus;
    if (focus && focus->def->generate && mf_draws_on(gen->options->dialect, focus->dialect))
        add_kind(gen, focus, gen->kinds_weight / 8);
}

void mf_gen_choose_config(mf_gen *gen) {
    list_elements(gen);
    choose_config(gen);
    choose_kinds(gen);
}

/* Small whole numbers keep long sums exact, and arguments keep the module's text short. */
void mf_gen_grow_huge(mf_gen *gen) {
    mf_case_config *config = &gen->config;
    config->huge = true;
    config->largest_size = 70000;
    config->most_elements = 1 << 17;
    config->idiom_percent = 0;
    config->pattern_percent =
        gen->options->planter ? MF_WEIGHT(gen->choices, "case.huge_pattern_steps", 60) : 0;
    config->constant_percent = 0;
    config->empties = false;
    config->specials = MF_GEN_CHANCE(gen, "case.huge_specials", 25);
    config->integers = MF_DATA_SMALL;
    config->floats = config->specials ? MF_DATA_BOUNDARY : MF_DATA_SMALL;
    if (mf_find_element(gen->elements, MF_F32) >= 0 && MF_GEN_CHANCE(gen, "case.huge_f32", 70))
        config->palette[0] = config->palette[1] = config->palette[2] = MF_F32;
}

const mf_idiom *mf_gen_any_idiom(mf_gen *gen, const mf_idiom *idioms) {
    int count = 0;
    while (idioms[count].generate)
        count++;
    return &idioms[MF_CHOOSE_WEIGHTED(gen->choices, idioms, count, weight)];
}
