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
    for (int i = 0; i < MF_COUNT(gen->mood.palette); i++)
        gen->mood.palette[i] = i && mf_gen_chance(gen, 50) ? gen->mood.palette[0]
                                                           : all[mf_choose(gen->choices, count)];
}

static void fit_mood_to(const mf_profile *profile, mf_mood *mood) {
    enum { MOST_ELEMENTS = 1 << 16 };
    int64_t least = MF_MIN(profile->sizes.least, MOST_ELEMENTS), needed = least;
    for (int rank = 1; rank < MF_MAX(MF_MIN(profile->ranks.least, MF_MAX_RANK), 2); rank++)
        needed = mf_size_multiply(needed, least);
    needed = MF_MIN(MF_MAX(needed, profile->elements.least), MOST_ELEMENTS);
    mood->most_elements =
        MF_MAX(MF_MIN(MF_MAX(mood->most_elements, 4 * needed), profile->elements.most), 1);
    if (profile->elements.least > 1)
        mood->largest_size = (int)MF_MAX(mood->largest_size, 2 * needed);
    mood->empties &= least == 0 && profile->elements.least == 0;
}

static void choose_mood(mf_gen *gen) {
    static const int constant_percents[] = {0, 20, 40, 40, 60, 60, 85, 100};
    static const mf_data_style integer_styles[] = {MF_DATA_SMALL, MF_DATA_ORDINARY,
                                                   MF_DATA_BOUNDARY};
    static const mf_data_style float_styles[] = {MF_DATA_SMALL, MF_DATA_SMALL, MF_DATA_ORDINARY,
                                                 MF_DATA_ORDINARY, MF_DATA_BOUNDARY};
    mf_mood *mood = &gen->mood;
    choose_palette(gen);
    mood->constant_percent = MF_CHOOSE_FROM(gen->choices, constant_percents);
    /* A few cases are large enough for vectorised, tiled and library kernels. */
    int size = mf_choose(gen->choices, 200);
    mood->largest_size = size < 184 ? 6 : size < 199 ? 40 : 4200;
    mood->most_elements = size < 184 ? 128 : size < 199 ? 1200 : 13000;
    if (gen->options->habits & MF_SMALL_TENSORS) {
        mood->largest_size = 4;
        mood->most_elements = 24;
    }
    mood->empties = mf_gen_chance(gen, 5);
    if (gen->options->profile)
        fit_mood_to(gen->options->profile, mood);
    mood->integers = MF_CHOOSE_FROM(gen->choices, integer_styles);
    mood->floats = MF_CHOOSE_FROM(gen->choices, float_styles);
    mood->idiom_percent = gen->options->dialect->gen->idioms && mf_gen_chance(gen, 50) ? 25 : 0;
    if (gen->options->values != MF_VALUES_MIXED)
        mood->floats =
            gen->options->values == MF_VALUES_EXTREME ? MF_DATA_EXTREME : MF_DATA_ORDINARY;
    if ((gen->options->habits & MF_FINITE_FLOATS) && mood->floats == MF_DATA_BOUNDARY)
        mood->floats = MF_DATA_SMALL;
    mood->specials = mood->floats == MF_DATA_BOUNDARY || mood->floats == MF_DATA_EXTREME;
    mood->least_sharpness = mood->floats == MF_DATA_EXTREME ? 0.1 : 0.95;
}

bool mf_draws_on(const mf_dialect *dialect, const mf_dialect *other) {
    for (const char *const *name = dialect->gen->dialects; *name; name++)
        if (mf_streq(*name, other->name))
            return true;
    return false;
}

static int total_weight(const mf_gen *gen) {
    return gen->kinds.count ? gen->kinds.items[gen->kinds.count - 1].end : 0;
}

static void add_kind(mf_gen *gen, const mf_op_kind *kind, int weight) {
    int end = total_weight(gen) + weight;
    mf_push(&gen->kinds, (mf_weighted_kind){kind, end});
}

/* One of the kinds whose weights make up the first `weight` of the total. */
static const mf_op_kind *choose_kind(mf_gen *gen, int weight) {
    int point = mf_choose(gen->choices, weight), low = 0;
    for (int high = gen->kinds.count - 1; low < high;) {
        int middle = (low + high) / 2;
        if (gen->kinds.items[middle].end > point)
            high = middle;
        else
            low = middle + 1;
    }
    return gen->kinds.items[low].kind;
}

const mf_op_kind *mf_gen_any_kind(mf_gen *gen) {
    return total_weight(gen) ? choose_kind(gen, total_weight(gen)) : NULL;
}

static bool steers(const mf_op_def *def) {
    return def->regions || def->flow.kind != MF_FLOW_NONE || (def->traits & MF_EFFECTS);
}

/* Half the cases keep to a few kinds of op, which then meet each other often. */
static void choose_kinds(mf_gen *gen) {
    const mf_registry *registry = gen->module->registry;
    const mf_dialect *dialect = NULL;
    int percent = gen->options->dialect->gen->flow_percent;
    bool drawn_on = false, favours_flow = percent && mf_gen_chance(gen, percent);
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        if (kind->dialect != dialect)
            drawn_on = mf_draws_on(gen->options->dialect, dialect = kind->dialect);
        if (drawn_on && kind->def->generate && mf_profile_lists(gen->options->profile, kind))
            add_kind(gen, kind, kind->def->weight * (favours_flow && steers(kind->def) ? 10 : 1));
    }
    int all = total_weight(gen);
    for (int favourites = all && mf_gen_chance(gen, 50) ? (int)mf_gen_between(gen, 2, 6) : 0;
         favourites > 0; favourites--)
        add_kind(gen, choose_kind(gen, all), all / 3);
    const mf_op_kind *focus = gen->options->focus;
    if (focus && focus->def->generate && mf_draws_on(gen->options->dialect, focus->dialect))
        add_kind(gen, focus, total_weight(gen) / 8);
}

void mf_gen_choose_mood(mf_gen *gen) {
    list_elements(gen);
    choose_mood(gen);
    choose_kinds(gen);
}

/* Small whole numbers keep long sums exact, and arguments keep the module's text short. */
void mf_gen_grow_huge(mf_gen *gen) {
    mf_mood *mood = &gen->mood;
    mood->huge = true;
    mood->largest_size = 70000;
    mood->most_elements = 1 << 17;
    mood->idiom_percent = 60;
    mood->constant_percent = 0;
    mood->empties = false;
    mood->specials = mf_gen_chance(gen, 25);
    mood->integers = MF_DATA_SMALL;
    mood->floats = mood->specials ? MF_DATA_BOUNDARY : MF_DATA_SMALL;
    if (mf_find_element(gen->elements, MF_F32) >= 0 && mf_gen_chance(gen, 70))
        mood->palette[0] = mood->palette[1] = mood->palette[2] = MF_F32;
}

static int idiom_weight(const mf_gen *gen, const mf_idiom *idiom) {
    return idiom->layer || !gen->mood.huge ? idiom->weight : 0;
}

const mf_idiom *mf_gen_any_idiom(mf_gen *gen) {
    const mf_idiom *idiom = gen->options->dialect->gen->idioms;
    int total = 0;
    for (const mf_idiom *each = idiom; each->generate; each++)
        total += idiom_weight(gen, each);
    for (int left = mf_choose(gen->choices, total); left >= idiom_weight(gen, idiom); idiom++)
        left -= idiom_weight(gen, idiom);
    return idiom;
}
