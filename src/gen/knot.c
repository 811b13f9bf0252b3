#include "gen/knot.h"

enum { LONGEST_KNOT = 4, MOST_ROOTS = 2, MOST_OPERANDS = 3 };

/* Its roots, then what each of its ops made. */
typedef struct {
    mf_value *items[MOST_ROOTS + LONGEST_KNOT];
    int count;
} knot;

mf_scalar mf_choose_edge(mf_choices *choices, mf_element element) {
    if (!mf_is_integer(element) || mf_chance(choices, 20)) {
        bool notable = mf_is_integer(element) || mf_chance(choices, 70);
        return mf_choose_scalar(choices, element, notable ? MF_STYLE(NOTABLE) : MF_STYLE(BOUNDARY));
    }
    uint64_t sign = UINT64_C(1) << (element.bits - 1);
    const uint64_t edges[] = {0, 1, UINT64_MAX, sign, sign - 1, element.bits - 1U, element.bits};
    return mf_wrap(element, MF_CHOOSE_FROM(choices, edges));
}

static bool fits(const mf_op_def *def, mf_classes class) {
    return (def->traits & MF_ELEMENTWISE) && def->results == 1 && def->operands >= 1 &&
           def->operands <= MOST_OPERANDS && (!def->takes || (def->takes & class));
}

/* By the generator's weights, but with a pattern's taste for ops that join values. */
static const mf_op_kind *choose_kind(mf_gen *gen, mf_classes class) {
    for (int tries = 0; gen->kinds.count && tries < 64; tries++) {
        const mf_op_kind *kind = mf_gen_any_kind(gen);
        if (fits(kind->def, class) && (kind->def->operands > 1 || mf_gen_chance(gen, 40)))
            return kind;
    }
    return NULL;
}

/* Any member of this type but the latest, or else a constant. */
static mf_value *partner(mf_gen *gen, const knot *members, const mf_type *type, int percent) {
    mf_value *member = members->items[mf_choose(gen->choices, MF_MAX(members->count - 1, 1))];
    if (mf_types_equal(member->type, type) && mf_gen_chance(gen, percent))
        return member;
    return mf_gen_splat(gen, type, mf_choose_edge(gen->choices, type->element));
}

static void choose_required_cases(mf_gen *gen, mf_op *op) {
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
        int count = 0;
        while (!spec->optional && spec->form == MF_AS_DEFINED && !mf_is_bracketed(spec->def) &&
               spec->def->words[count])
            count++;
        if (count)
            mf_set_int(op, spec->name, mf_choose(gen->choices, count));
    }
}

/* An op on the latest member; or NULL. */
static mf_value *extend(mf_gen *gen, const knot *members, bool first) {
    mf_value *latest = members->items[members->count - 1];
    const mf_op_kind *kind = choose_kind(gen, mf_type_class(latest->type));
    if (!kind)
        return NULL;
    /* Its own generator knows what result type and what domain such an op needs. */
    if (kind->def->operands == 1) {
        mf_push(&gen->pool, latest);
        return mf_gen_row(gen, kind) ? gen->pool.items[gen->pool.count - 1] : NULL;
    }
    /* A selection chooses between what went before its condition. */
    bool selects = kind->def->operands == MOST_OPERANDS && kind->def->takes == MF_BOOLS;
    const mf_type *type = selects ? members->items[0]->type : latest->type;
    mf_value *operands[MOST_OPERANDS] = {latest};
    for (int i = 1; i < kind->def->operands; i++)
        operands[i] = partner(gen, members, type, first ? 25 : 80);
    if (!selects && mf_gen_chance(gen, mf_constant_attr(operands[1]) ? 15 : 35)) {
        operands[0] = operands[1];
        operands[1] = latest;
    }
    mf_op *op = mf_gen_op_of(gen, kind, operands, kind->def->operands);
    choose_required_cases(gen, op);
    return mf_gen_emit(gen, op);
}

/* Returns how many ops it tried. */
static int tie(mf_gen *gen, mf_value *root, mf_value *other, int most) {
    knot members = {{root}, 1};
    if (mf_gen_chance(gen, 35))
        members = (knot){{other, root}, 2};
    int length =
        (int)mf_gen_between(gen, MF_MIN(most, LONGEST_KNOT - 1), MF_MIN(most, LONGEST_KNOT));
    for (int i = 0, made = 0; i < length; i++) {
        mf_value *value = extend(gen, &members, made == 0);
        if (value && mf_is_plain(value->type))
            members.items[members.count++] = value, made++;
    }
    return length;
}

/* A constant would let the whole knot be folded. */
static mf_value *variable(mf_gen *gen, const mf_type *type) {
    int constant_percent = gen->mood.constant_percent;
    gen->mood.constant_percent = 0;
    mf_recipe recipe = mf_is_integer(type->element) && mf_gen_chance(gen, 70)
                           ? MF_STYLE(EXTREME)
                           : mf_gen_recipe(gen, type->element);
    mf_value *value = mf_gen_fresh(gen, type, recipe);
    gen->mood.constant_percent = constant_percent;
    return value;
}

void mf_gen_knots(mf_gen *gen, int ops) {
    mf_value *root = mf_gen_pick(gen, MF_ANY_ELEMENT | MF_INDEXES, 0, MF_MAX_RANK);
    /* Most patterns are on integers, where algebra holds. */
    if (ops > LONGEST_KNOT && !(mf_type_class(root->type) & MF_INTS) && mf_gen_chance(gen, 70))
        root = mf_gen_pick(gen, MF_INTS, 0, MF_MAX_RANK);
    if (mf_constant_attr(root) || (ops > LONGEST_KNOT && mf_gen_chance(gen, 50)))
        root = variable(gen, root->type);
    mf_value *other = variable(gen, root->type);
    while (ops > 0)
        ops -= mf_gen_chance(gen, 50) && ops > LONGEST_KNOT ? tie(gen, other, root, ops)
                                                            : tie(gen, root, other, ops);
}
