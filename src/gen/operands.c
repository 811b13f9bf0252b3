/* The part of gen/generator.h that chooses types and operands. */
#include "gen/generator.h"

#include "eval/edit.h"

static bool choose_among(mf_gen *gen, const mf_element *elements, int count, mf_classes classes,
                         mf_element *chosen) {
    int seen = 0;
    for (int i = 0; i < count; i++)
        if ((mf_class_of(elements[i]) & classes) && mf_choose(gen->choices, ++seen) == 0)
            *chosen = elements[i];
    return seen > 0;
}

mf_element mf_gen_element(mf_gen *gen, mf_classes classes) {
    const mf_element *all = gen->options->dialect->gen->elements;
    mf_element chosen = MF_I32;
    if (MF_GEN_CHANCE(gen, "operand.palette", 90) &&
        choose_among(gen, gen->config.palette, MF_COUNT(gen->config.palette), classes, &chosen))
        return chosen;
    if (choose_among(gen, gen->elements.items, gen->elements.count, classes, &chosen))
        return chosen;
    int count = 0;
    while (all[count].kind != MF_KIND_NONE)
        count++;
    choose_among(gen, all, count, classes, &chosen);
    return chosen;
}

static int64_t any_size(mf_gen *gen) {
    int largest = gen->config.largest_size;
    if (gen->config.empties && MF_GEN_CHANCE(gen, "operand.empty", 10))
        return 0;
    if (largest <= 8 || MF_GEN_CHANCE(gen, "operand.small", 35))
        return MF_GEN_CHANCE(gen, "operand.unit", 15) ? 1
                                                      : mf_gen_between(gen, 2, MF_MIN(largest, 6));
    if (MF_GEN_CHANCE(gen, "operand.any_size", 30))
        return mf_gen_between(gen, 7, largest);
    /* At and beside a power of two, where a vectorised loop does or does not leave a remainder. */
    int64_t power = 8;
    while (2 * power < largest &&
           mf_gen_chance(gen, gen->config.huge ? MF_WEIGHT(gen->choices, "operand.huge_double", 96)
                              : largest > 100  ? MF_WEIGHT(gen->choices, "operand.large_double", 90)
                                               : MF_WEIGHT(gen->choices, "operand.double", 60)))
        power *= 2;
    return power + mf_gen_between(gen, -1, 1);
}

int64_t mf_gen_size(mf_gen *gen) {
    const mf_profile *profile = gen->options->profile;
    int64_t size = any_size(gen);
    if (!profile)
        return size;
    /* Too small a size is moved up, not clamped, so that the sizes still differ. */
    size += size < profile->sizes.least
                ? MF_MIN(profile->sizes.least, gen->config.most_elements) - 1
                : 0;
    return MF_MIN(size, profile->sizes.most);
}

mf_dims mf_gen_shape(mf_gen *gen, int rank) {
    mf_dims shape = {0};
    for (int d = 0; d < rank; d++)
        mf_dims_push(&shape, mf_gen_size(gen));
    while (mf_dims_product(shape) > gen->config.most_elements) {
        int64_t *size = &shape.at[mf_choose(gen->choices, rank)];
        *size = *size > 8 ? 3 : (*size + 1) / 2;
    }
    return shape;
}

mf_dims mf_gen_axes(mf_gen *gen, int rank, int count) {
    mf_dims axes = {.count = count};
    mf_choose_order(gen->choices, axes.at, rank);
    return axes;
}

mf_recipe mf_gen_recipe(mf_gen *gen, mf_element element) {
    mf_data_style style = mf_is_integer(element) ? gen->config.integers : gen->config.floats;
    return (mf_recipe){.style = style == MF_DATA_SMALL && MF_GEN_CHANCE(gen, "operand.distinct", 25)
                                    ? MF_DATA_DISTINCT
                                    : style};
}

/* Constants bypass the checks of mf_gen_emit: a row may need an infinity, or an empty tensor. */
mf_value *mf_gen_constant(mf_gen *gen, const mf_type *type, const mf_tensor *contents) {
    mf_op *op = mf_constant_new(gen->module, gen->options->dialect, type, contents);
    mf_insert(gen->scope.block, gen->scope.before, op);
    mf_bind(&gen->frame, mf_result(op, 0), mf_attr_tensor(mf_attr_of(op, "value")));
    gen->made++;
    return mf_result(op, 0);
}

mf_value *mf_gen_splat(mf_gen *gen, const mf_type *type, mf_scalar value) {
    const mf_dialect_gen *dialect = gen->options->dialect->gen;
    const mf_tensor *scalar =
        mf_release_with(gen->arena, mf_tensor_filled(type->element, MF_SCALAR_SHAPE, value));
    mf_value *spread = NULL;
    if (type->rank > 0 && dialect->spread && MF_GEN_CHANCE(gen, "operand.spread", 20))
        spread = dialect->spread(
            gen, mf_gen_constant(gen, mf_with_shape(gen->arena, type, MF_SCALAR_SHAPE), scalar),
            type);
    return spread ? spread : mf_gen_constant(gen, type, scalar);
}

mf_value *mf_gen_input(mf_gen *gen, const mf_type *type, mf_dims shape, mf_recipe recipe) {
    mf_element element = (type->contents ? type->contents : type)->element;
    mf_tensor *contents = mf_choose_tensor(gen->choices, element, shape, recipe);
    mf_value *value = mf_add_input(gen->test, type, contents);
    mf_push(&gen->recipes, recipe);
    gen->frame.work = 0; /* a buffer takes some, and must not fail for the last op's */
    mf_bind(&gen->frame, value, contents);
    return value;
}

mf_value *mf_gen_fresh(mf_gen *gen, const mf_type *type, mf_recipe recipe) {
    bool constant = gen->scope.closed || mf_gen_chance(gen, gen->config.constant_percent);
    if (constant && recipe.style != MF_DATA_DISTINCT && MF_GEN_CHANCE(gen, "operand.splat", 45)) {
        if (recipe.style < MF_DATA_NOTABLE &&
            mf_gen_chance(gen, gen->options->values == MF_VALUES_MIXED
                                   ? MF_WEIGHT(gen->choices, "operand.notable", 75)
                                   : MF_WEIGHT(gen->choices, "operand.notable_rounded", 35)))
            recipe.style = MF_DATA_NOTABLE;
        return mf_gen_splat(gen, type, mf_choose_scalar(gen->choices, type->element, recipe));
    }
    if (!constant)
        return mf_gen_input(gen, type, mf_shape_of(type), recipe);
    mf_tensor *contents = mf_choose_tensor(gen->choices, type->element, mf_shape_of(type), recipe);
    mf_value *value = mf_gen_constant(gen, type, contents);
    mf_release(contents);
    return value;
}

/* A fresh value of the usual data joins the pool, so that it may be used twice. It goes before the
 * latest value, which stays the one that the next op builds on. */
static mf_value *fresh_in_pool(mf_gen *gen, const mf_type *type, bool as_latest) {
    mf_value *value = mf_gen_fresh(gen, type, mf_gen_recipe(gen, type->element));
    mf_values *pool = &gen->pool;
    if (pool->count && pool->items[pool->count - 1] == value)
        return value;
    mf_push(pool, value);
    if (!as_latest && pool->count - 2 >= gen->scope.first_own) {
        pool->items[pool->count - 1] = pool->items[pool->count - 2];
        pool->items[pool->count - 2] = value;
    }
    return value;
}

typedef struct {
    const mf_type *type; /* or else the rest */
    mf_classes classes;
    int least_rank, greatest_rank;
} wish;

static bool suits(const mf_gen *gen, const mf_value *value, const wish *wanted) {
    const mf_type *type = value->type;
    if (wanted->type)
        return mf_types_equal(type, wanted->type);
    if (mf_is_tensor(type) && ((gen->scope.on_scalars && !wanted->least_rank) ||
                               type->vector != gen->options->dialect->gen->vector))
        return false;
    return mf_is_plain(type) && (mf_class_of(type->element) & wanted->classes) &&
           type->rank >= wanted->least_rank && type->rank <= wanted->greatest_rank;
}

/* Goes back from the latest value, and stops at each that suits with the given chance. */
static mf_value *look_back(mf_gen *gen, const wish *wanted, int percent) {
    mf_value *found = NULL;
    for (int i = gen->pool.count - 1; i >= gen->scope.first_visible; i--) {
        if (!suits(gen, gen->pool.items[i], wanted))
            continue;
        found = gen->pool.items[i];
        if (mf_gen_chance(gen, percent))
            break;
    }
    return found;
}

static mf_value *adapted(mf_gen *gen, mf_value *value, const mf_type *type) {
    return !value || mf_types_equal(value->type, type)
               ? value
               : gen->options->dialect->gen->adapt(gen, value, type);
}

static const wish anything = {NULL, MF_ANY_ELEMENT | MF_INDEXES, 0, MF_MAX_RANK};

mf_value *mf_gen_pick(mf_gen *gen, mf_classes classes, int least_rank, int greatest_rank) {
    static const int ranks[] = {0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4};
    wish wanted = {NULL, classes, least_rank, greatest_rank};
    mf_value *offered = gen->offered;
    gen->offered = NULL;
    if (offered && !gen->scope.closed && suits(gen, offered, &wanted))
        return offered;
    mf_value *value =
        mf_gen_chance(gen, MF_WEIGHT(gen->choices, "operand.fresh", 4) + 20 * gen->attempt)
            ? NULL
            : look_back(gen, &wanted,
                        gen->attempt ? MF_WEIGHT(gen->choices, "operand.latest_again", 40)
                                     : MF_WEIGHT(gen->choices, "operand.latest_pick", 72));
    if (value)
        return value;
    mf_element element = mf_gen_element(gen, classes);
    int rank = MF_CHOOSE_FROM(gen->choices, ranks);
    const mf_profile *profile = gen->options->profile;
    if (profile)
        rank = (int)MF_MIN(MF_CLAMP(rank, profile->ranks.least, profile->ranks.most), MF_MAX_RANK);
    const mf_dialect_gen *dialect = gen->options->dialect->gen;
    bool scalar = least_rank == 0 &&
                  (gen->scope.on_scalars ||
                   mf_gen_chance(gen, mf_percent_of(gen->choices->policy, dialect->scalars)));
    const mf_type *type =
        scalar
            ? mf_scalar_type(gen->arena, element)
            : mf_with_shape(gen->arena, &(mf_type){.element = element, .vector = dialect->vector},
                            mf_gen_shape(gen, MF_CLAMP(rank, least_rank, greatest_rank)));
    /* Only the element type may be wrong, and then a conversion keeps the chain going. */
    wanted.classes = anything.classes;
    mf_value *near =
        gen->attempt == 0 && MF_GEN_CHANCE(gen, "operand.near", 60)
            ? look_back(gen, &wanted, MF_WEIGHT(gen->choices, "operand.latest_near", 80))
            : NULL;
    value = near ? adapted(gen, near, mf_with_element(gen->arena, near->type, element)) : NULL;
    return value ? value : fresh_in_pool(gen, type, true);
}

mf_value *mf_gen_find(mf_gen *gen, bool (*is_wanted)(mf_gen *gen, const mf_value *value)) {
    mf_value *found = NULL;
    for (int i = gen->pool.count - 1; i >= gen->scope.first_visible; i--) {
        if (!is_wanted(gen, gen->pool.items[i]))
            continue;
        found = gen->pool.items[i];
        if (MF_GEN_CHANCE(gen, "operand.latest", 75))
            break;
    }
    return found;
}

mf_value *mf_gen_typed(mf_gen *gen, const mf_type *type) {
    mf_value *value = NULL;
    if (MF_GEN_CHANCE(gen, "operand.same_type", 50))
        value = look_back(gen, &(wish){.type = type},
                          MF_WEIGHT(gen->choices, "operand.latest_typed", 35));
    else if (MF_GEN_CHANCE(gen, "operand.adapted", 20))
        value = adapted(
            gen, look_back(gen, &anything, MF_WEIGHT(gen->choices, "operand.latest_typed", 35)),
            type);
    return value ? value : fresh_in_pool(gen, type, false);
}

mf_value *mf_gen_outcome(mf_gen *gen, const mf_type *type) {
    mf_value *unused = NULL;
    for (int i = gen->pool.count - 1; i >= gen->scope.first_own; i--) {
        mf_value *value = gen->pool.items[i];
        if (value->uses || !value->op || !mf_is_plain(value->type))
            continue;
        if (mf_types_equal(value->type, type))
            return value;
        unused = unused ? unused : value;
    }
    mf_value *value = adapted(gen, unused, type);
    if (!value)
        value = look_back(gen, &(wish){.type = type},
                          MF_WEIGHT(gen->choices, "operand.latest_outcome", 70));
    return value ? value : fresh_in_pool(gen, type, true);
}
