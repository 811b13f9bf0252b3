/* The part of rewrite/planting.h that makes a pattern's free values and constants. */
#include "rewrite/planting.h"

#include "gen/peephole.h"

static int broadcasts(const mf_planting *p) {
    return p->gen->options->dialect->gen->broadcasts;
}

/* As a bias or a scale has it: most often one size, and ones in the other places. */
static mf_dims lesser_shape(mf_planting *p, mf_dims shape) {
    mf_gen *gen = p->gen;
    int kept = MF_GEN_CHANCE(gen, "pattern.last_size", 45) ? shape.count - 1
               : shape.count > 2 && MF_GEN_CHANCE(gen, "pattern.channels", 60)
                   ? 1
                   : mf_choose(gen->choices, shape.count);
    MF_EACH (d, shape)
        shape.at[d] = d == kept || MF_GEN_CHANCE(gen, "pattern.second_size", 10) ? shape.at[d] : 1;
    int dropped = MF_GEN_CHANCE(gen, "pattern.least_rank", 70) ? MF_MAX(kept, 0)
                                                               : mf_choose(gen->choices, kept + 1);
    return broadcasts(p) == MF_AS_NUMPY ? mf_dims_part(shape, dropped, shape.count) : shape;
}

static bool is_shaped(const mf_demands *demands) {
    return demands->shaped || demands->sizes.count;
}

/* The demands come before the wish. NULL if that would be far too large. */
static const mf_type *type_for(mf_planting *p, const mf_demands *demands, mf_wish wish,
                               int lesser_percent) {
    mf_gen *gen = p->gen;
    const mf_type *like = wish.type;
    mf_classes classes = demands->classes ? demands->classes
                         : wish.classes   ? wish.classes
                                          : MF_ANY_ELEMENT;
    mf_element element = demands->element.kind != MF_KIND_NONE ? demands->element
                         : like && (!demands->classes || (mf_type_class(like) & classes))
                             ? like->element
                             : mf_gen_element(gen, classes);
    bool follows = like && wish.how != MF_AKIN && like->rank >= demands->least_rank &&
                   like->rank <= demands->greatest_rank;
    if (follows && !demands->shaped && !mf_is_tensor(like))
        return mf_scalar_type(gen->arena, element);
    mf_dims shape =
        follows ? mf_shape_of(like)
                : mf_gen_shape(gen, (int)MF_CLAMP(mf_gen_between(gen, 1, 3), demands->least_rank,
                                                  demands->greatest_rank));
    if (follows && wish.how == MF_BESIDE && !demands->least_rank &&
        mf_gen_chance(gen, lesser_percent))
        shape = lesser_shape(p, shape);
    MF_EACH (d, demands->sizes)
        shape.at[d] = demands->sizes.at[d] == MF_DYNAMIC ? shape.at[d] : demands->sizes.at[d];
    const mf_type model = {.element = element,
                           .vector = like ? like->vector : gen->options->dialect->gen->vector};
    return mf_dims_product(shape) <= 2 * gen->config.most_elements
               ? mf_with_shape(gen->arena, &model, shape)
               : NULL;
}

/* Small positive numbers are in every function's domain. */
static mf_recipe recipe_for(const mf_planting *p, mf_element element) {
    return !p->careful              ? mf_gen_recipe(p->gen, element)
           : mf_is_inexact(element) ? MF_BETWEEN(0.25, 2)
                                    : MF_WHOLE(!mf_is_bool(element), 1 + 2 * !mf_is_bool(element));
}

static mf_value *constant_of(mf_gen *gen, const mf_type *type, mf_tensor *contents) {
    return mf_gen_constant(gen, type, mf_release_with(gen->arena, contents));
}

/* Small ones keep a deep pattern sharp. */
static mf_value *weights(mf_planting *p, const mf_type *type) {
    mf_recipe recipe = p->careful && mf_is_inexact(type->element) ? MF_BETWEEN(0.0625, 0.25)
                                                                  : recipe_for(p, type->element);
    return constant_of(
        p->gen, type,
        mf_choose_tensor(p->gen->choices, type->element, mf_shape_of(type),
                         recipe.style == MF_DATA_BOUNDARY ? MF_STYLE(SMALL) : recipe));
}

static mf_value *variable(mf_planting *p, const mf_type *type, mf_recipe recipe) {
    return p->gen->scope.closed ? mf_gen_fresh(p->gen, type, recipe)
                                : mf_gen_input(p->gen, type, mf_shape_of(type), recipe);
}

static mf_value *free_value(mf_planting *p, const mf_node *node, const mf_demands *demands,
                            mf_wish wish) {
    mf_gen *gen = p->gen;
    bool picks = !wish.type && !is_shaped(demands) && demands->element.kind == MF_KIND_NONE;
    mf_classes classes = demands->classes ? demands->classes : wish.classes;
    mf_value *value = picks ? mf_gen_pick(gen, classes ? classes : MF_ANY_ELEMENT,
                                          demands->least_rank, demands->greatest_rank)
                            : NULL;
    const mf_type *type =
        picks ? value->type
              : type_for(p, demands, wish, MF_WEIGHT(gen->choices, "pattern.broadcast_value", 40));
    if (!type)
        return NULL;
    if (demands->constant || mf_has_flaw(p, node, MF_FLAW_CONSTANT))
        return weights(p, type);
    if (!value && !p->careful)
        value = mf_gen_typed(gen, type);
    /* What stands on constants is folded before any pattern can match it. */
    bool folds = value && mf_constant_attr(value) &&
                 (demands->variable || !MF_GEN_CHANCE(gen, "pattern.folded", 12));
    return folds || p->careful ? variable(p, type, recipe_for(p, type->element)) : value;
}

mf_value *mf_plant_name(mf_planting *p, const mf_node *node, mf_wish wish) {
    enum { TRIES = 4 };
    int name = mf_name_of(&node->self), attempt = p->gen->attempt;
    mf_demands demands;
    mf_value *found = NULL;
    if (!mf_read_demands(p, name, &demands))
        return NULL;
    for (int tries = 0; tries < TRIES && !found; tries++) {
        p->gen->attempt = 2 * tries;
        mf_value *value = free_value(p, node, &demands, wish);
        uint32_t known = p->known;
        if (value)
            mf_settle_name(p, name, mf_value_term(value));
        found = mf_holds_so_far(p) ? value : NULL;
        p->known = known;
    }
    p->gen->attempt = attempt;
    return found;
}

/* For a name that only a test such as is_pow2(c) says anything of. */
static bool draw_number(mf_planting *p, int name, mf_element element, mf_datum *term) {
    enum { TRIES = 24 };
    uint32_t known = p->known;
    for (int tries = 0; tries < TRIES; tries++) {
        bool edge = !p->careful && MF_GEN_CHANCE(p->gen, "pattern.edge", 30);
        *term =
            mf_scalar_term(element, edge ? mf_choose_edge(p->gen->choices, element)
                                         : mf_choose_scalar(p->gen->choices, element,
                                                            tries % 2 ? MF_STYLE(NOTABLE)
                                                                      : recipe_for(p, element)));
        mf_settle_name(p, name, *term);
        if (mf_holds_so_far(p))
            return true;
    }
    p->known = known;
    return false;
}

static mf_scalar slightly_off(mf_gen *gen, mf_element element, mf_scalar value) {
    int way = mf_choose(gen->choices, 4);
    if (mf_is_integer(element))
        return mf_wrap(element, way == 0 ? 0 - value.u : way == 1 ? value.u - 1 : value.u + 1);
    return mf_scalar_of(element, way == 0         ? -value.f
                                 : way == 1       ? value.f + 1
                                 : !value.f       ? 0x1p-12
                                 : isinf(value.f) ? copysign(1, value.f)
                                                  : value.f * (way == 2 ? 1.01 : 1 + 0x1p-12));
}

static mf_value *list_constant(mf_planting *p, const mf_node *node, mf_dims list,
                               mf_element element) {
    mf_gen *gen = p->gen;
    if (p->flawed == node && list.count)
        list.at[mf_choose(gen->choices, list.count)] += mf_choose(gen->choices, 2) ? 1 : -1;
    return mf_is_integer(element) ? mf_gen_ints(gen, element, list) : NULL;
}

static mf_value *splat(mf_planting *p, const mf_node *node, const mf_type *type, mf_scalar value) {
    mf_gen *gen = p->gen;
    mf_element element = type->element;
    if (mf_has_flaw(p, node, MF_FLAW_OFF))
        value = slightly_off(gen, element, value);
    double number = mf_is_integer(element) ? (double)value.i : value.f;
    if (mf_has_flaw(p, node, MF_FLAW_VARIABLE) && fabs(number) < 1e6)
        return variable(p, type,
                        mf_is_integer(element) ? MF_WHOLE(number - 1, number + 1)
                                               : MF_BETWEEN(number, number + 1));
    if (!mf_has_flaw(p, node, MF_FLAW_UNEVEN) && broadcasts(p) == MF_SAME_SHAPES)
        return mf_gen_splat(gen, type, value);
    mf_tensor *contents = mf_tensor_filled(element, mf_shape_of(type), value);
    if (mf_has_flaw(p, node, MF_FLAW_UNEVEN) && contents->count) {
        int64_t place = mf_gen_between(gen, contents->count > 1, contents->count - 1);
        mf_set(contents, place, slightly_off(gen, element, value));
    }
    return constant_of(gen, type, contents);
}

/* A number is written as small as the dialect lets it be. */
static const mf_type *number_type(mf_planting *p, const mf_node *node, const mf_type *type,
                                  mf_wish wish) {
    if (!mf_is_tensor(type) || (wish.type && wish.how == MF_EXACTLY) ||
        (wish.how == MF_BESIDE && mf_has_flaw(p, node, MF_FLAW_UNEVEN)))
        return type;
    int rank = wish.how == MF_BESIDE && broadcasts(p) == MF_UNIT_SIZES ? type->rank : 0;
    if (mf_has_flaw(p, node, MF_FLAW_HIGHER_RANK))
        rank = (int)mf_gen_between(p->gen, 1, MF_MIN(type->rank + 1, 5));
    return mf_with_shape(p->gen->arena, type, mf_dims_filled(rank, 1));
}

mf_value *mf_plant_constant(mf_planting *p, const mf_node *node, mf_wish wish) {
    mf_demands demands;
    mf_datum term, declared;
    if (!mf_read_demands(p, mf_name_of(&node->self), &demands))
        return NULL;
    if (mf_demand(p, &node->type, &declared)) {
        demands.element = declared.element;
        if (declared.type && mf_is_static(declared.type))
            wish = (mf_wish){declared.type, MF_EXACTLY};
    }
    bool given = mf_demand(p, &node->number, &term);
    if (given && term.sort == MF_SORT_LIST)
        return list_constant(p, node, term.list,
                             demands.element.kind != MF_KIND_NONE  ? demands.element
                             : wish.type && wish.how == MF_EXACTLY ? wish.type->element
                                                                   : MF_I64);
    const mf_type *type =
        type_for(p, &demands, wish,
                 mf_has_flaw(p, node, MF_FLAW_UNEVEN)
                     ? 0
                     : MF_WEIGHT(p->gen->choices, "pattern.broadcast_weights", 90));
    if (!type || !mf_is_plain(type) || (node->number.expr && !given))
        return NULL;
    mf_settle_name(p, mf_name_of(&node->type), mf_type_term(type));
    if (!node->number.binds && !given)
        return mf_has_flaw(p, node, MF_FLAW_VARIABLE)
                   ? variable(p, type, recipe_for(p, type->element))
                   : weights(p, type);
    mf_scalar value;
    if (mf_is_complex(type->element) ||
        (!given && !draw_number(p, node->number.name, type->element, &term)) ||
        !mf_term_scalar(&term, type->element, &value))
        return NULL;
    return splat(p, node, is_shaped(&demands) ? type : number_type(p, node, type, wish), value);
}
