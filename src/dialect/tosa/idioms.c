/* Runs of ops that tosa's folds and canonicalisations match, or that quantised networks have. */
#include "dialect/tosa/generate.h"

/* Each row most often builds on what the one before it made. A word may have choices, as a|b. */
static bool chain(mf_gen *gen, const char *words) {
    for (mf_span rest = mf_span_of(words); rest.length;) {
        mf_span choices = mf_split(&rest, ' '), name = {0};
        for (int seen = 1; choices.length; seen++) {
            mf_span next = mf_split(&choices, '|');
            name = mf_choose(gen->choices, seen) ? name : next;
        }
        const mf_op_kind *kind =
            mf_gen_kind(gen, mf_arena_text(gen->arena, name.start, name.length));
        if (!mf_profile_lists(gen->options->profile, kind) || !mf_gen_row(gen, kind))
            return false;
    }
    return true;
}

static bool chain_on_image(mf_gen *gen, const char *words) {
    mf_value *image = mf_tosa_pick(gen, mf_gen_kind(gen, "max_pool2d"), 4, 4);
    if (gen->pool.items[gen->pool.count - 1] != image && !image->op)
        mf_push(&gen->pool, image);
    return chain(gen, words);
}

#define CHAIN(name, function, words)                                                               \
    static bool name(mf_gen *gen, const mf_op_kind *unused) {                                      \
        return function(gen, words);                                                               \
    }

CHAIN(padded_window, chain_on_image, "pad conv2d|depthwise_conv2d|max_pool2d|avg_pool2d")
CHAIN(layer, chain_on_image, "conv2d|depthwise_conv2d|transpose_conv2d rescale clamp")
CHAIN(cut_again, chain, "concat|pad|slice|tile slice")
CHAIN(transposed_back, chain, "transpose add|mul|clamp|negate|reshape|cast|maximum transpose")
CHAIN(transposed_twice, chain, "transpose transpose|reshape")
CHAIN(clamped_twice, chain, "clamp clamp")
CHAIN(cast_twice, chain, "cast cast")
CHAIN(counted, chain, "equal|greater|greater_equal cast|select|logical_not")

/* select(x >= c, c, x) and its mirror images are clamps. */
static bool selected_bound(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *x = mf_tosa_pick(gen, mf_gen_kind(gen, "greater"), 0, MF_MAX_RANK);
    mf_recipe recipe = mf_gen_recipe(gen, x->type->element);
    mf_value *pair[] = {
        x, mf_gen_splat(gen, x->type, mf_choose_scalar(gen->choices, x->type->element, recipe))};
    int left = mf_choose(gen->choices, 2), chosen = mf_choose(gen->choices, 2);
    mf_value *test = MF_GEN(gen, mf_choose(gen->choices, 2) ? "greater" : "greater_equal",
                            pair[left], pair[!left]);
    if (MF_GEN_CHANCE(gen, "tosa.negated_test", 25))
        test = MF_GEN(gen, "logical_not", test);
    return MF_GEN(gen, "select", test, pair[chosen], pair[!chosen]);
}

/* A few ops on nothing but constants. */
static bool folded(mf_gen *gen, const mf_op_kind *unused) {
    int percent = gen->config.constant_percent, visible = gen->scope.first_visible,
        made = gen->made;
    gen->config.constant_percent = 100;
    gen->scope.first_visible = gen->pool.count;
    for (int count = (int)mf_gen_between(gen, 1, 3); count > 0; count--)
        mf_gen_row(gen, mf_gen_any_kind(gen));
    gen->config.constant_percent = percent;
    gen->scope.first_visible = visible;
    return gen->made > made;
}

const mf_idiom mf_tosa_idioms[] = {
    {padded_window, 8, true},
    {layer, 6, true},
    {cut_again, 12},
    {transposed_back, 8},
    {transposed_twice, 5},
    {clamped_twice, 6},
    {cast_twice, 8},
    {counted, 8},
    {selected_bound, 6},
    {folded, 25},
    {0},
};
