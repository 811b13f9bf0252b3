#include "gen/peephole.h"

#include "ir/clone.h"

enum { ROOTS = 2, LONGEST_STEM = 3, MOST_TIPS = 8, MOST_OPERANDS = 3, EDGES = 8, LANES = 4 };

/* Peepholes that are made together share their roots and their constants. */
typedef struct {
    mf_gen *gen;
    mf_value *roots[ROOTS];
    mf_value *edges[EDGES]; /* of the roots' type; NULL until they are needed */
} shared_values;

/* The roots that it draws on, then what each of its ops made. */
typedef struct {
    mf_value *items[ROOTS + LONGEST_STEM];
    int count, roots;
} peephole;

static mf_scalar integer_edge(mf_element element, int which) {
    uint64_t sign = UINT64_C(1) << (element.bits - 1);
    const uint64_t edges[EDGES] = {0,           0, 1, UINT64_MAX, sign, sign - 1, element.bits - 1U,
                                   element.bits};
    return mf_wrap(element, edges[which]);
}

mf_scalar mf_choose_edge(mf_choices *choices, mf_element element) {
    if (mf_is_integer(element) && MF_CHANCE(choices, "peephole.integer_edge", 80))
        return integer_edge(element, mf_choose(choices, EDGES));
    bool notable = mf_is_integer(element) || MF_CHANCE(choices, "peephole.notable_edge", 70);
    return mf_choose_scalar(choices, element, notable ? MF_STYLE(NOTABLE) : MF_STYLE(BOUNDARY));
}

static mf_value *edge_constant(shared_values *work, const mf_type *type) {
    mf_gen *gen = work->gen;
    if (!mf_is_integer(type->element) || !mf_types_equal(type, work->roots[0]->type) ||
        MF_GEN_CHANCE(gen, "peephole.fresh_edge", 12))
        return mf_gen_splat(gen, type, mf_choose_edge(gen->choices, type->element));
    int which = mf_choose(gen->choices, EDGES);
    if (!work->edges[which])
        work->edges[which] = mf_gen_splat(gen, type, integer_edge(type->element, which));
    return work->edges[which];
}

/* Arithmetic on a condition is legal, but no pattern is about it. */
static bool fits(const mf_op_def *def, mf_classes class) {
    return (def->traits & MF_ELEMENTWISE) && def->results == 1 && def->operands >= 1 &&
           def->operands <= MOST_OPERANDS && (!def->takes || (def->takes & class)) &&
           (class != MF_BOOLS || !(def->takes & MF_FLOATS));
}

/* By the generator's weights, but mostly ops that join values. */
static const mf_op_kind *choose_kind(mf_gen *gen, mf_classes class) {
    for (int tries = 0; gen->kinds.count && tries < 64; tries++) {
        const mf_op_kind *kind = mf_gen_any_kind(gen);
        if (fits(kind->def, class) && (kind->def->operands > 1 || !(class & MF_INTS) ||
                                       MF_GEN_CHANCE(gen, "peephole.unary", 40)))
            return kind;
    }
    return NULL;
}

/* Returns whether it needs a case, as a comparison does. An op on integers may also get flags,
 * which a pattern must know when to drop. */
static bool choose_cases(mf_gen *gen, mf_op *op, bool integers) {
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
        if (spec->form != MF_AS_DEFINED)
            continue;
        bool required = !spec->optional && !mf_is_bracketed(spec->def);
        if (required || (integers && spec->def->spelling == MF_SPELL_FLAGS &&
                         MF_GEN_CHANCE(gen, "peephole.flags", 45)))
            mf_set_int(op, spec->name, mf_choose(gen->choices, (int)mf_count_cases(spec->def)));
        if (required)
            return true;
    }
    return false;
}

/* An earlier member than the latest, or else a constant. */
static mf_value *partner(shared_values *work, const peephole *members, const mf_type *type,
                         int percent) {
    mf_value *member = members->items[mf_choose(work->gen->choices, MF_MAX(members->count - 1, 1))];
    return mf_types_equal(member->type, type) && mf_gen_chance(work->gen, percent)
               ? member
               : edge_constant(work, type);
}

/* An op on `subject` and other members; or NULL. */
static mf_value *extend(shared_values *work, const peephole *members, mf_value *subject) {
    mf_gen *gen = work->gen;
    const mf_type *home = members->items[0]->type;
    /* What was widened or converted for an op is often converted back. */
    if (members->count > members->roots + 1 && !mf_types_equal(subject->type, home) &&
        MF_GEN_CHANCE(gen, "peephole.adapts", 30))
        return gen->options->dialect->gen->adapt(gen, subject, home);
    /* An op on its own result is where constants are merged. */
    bool repeats = subject->op && subject->op->def->generate && subject->op->def->operands == 2 &&
                   fits(subject->op->def, mf_type_class(subject->type)) &&
                   MF_GEN_CHANCE(gen, "peephole.repeats", 20);
    const mf_op_kind *kind =
        repeats ? subject->op->kind : choose_kind(gen, mf_type_class(subject->type));
    if (!kind)
        return NULL;
    /* Its own generator knows what result type and what domain such an op needs. */
    if (kind->def->operands == 1) {
        mf_push(&gen->pool, subject);
        return mf_gen_row(gen, kind) ? gen->pool.items[gen->pool.count - 1] : NULL;
    }
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    bool compares = choose_cases(gen, op, mf_is_integer(subject->type->element)),
         first = members->count == members->roots;
    for (const mf_attr_spec *spec = op->def->attrs; repeats && spec && spec->name; spec++)
        if (mf_attr_of(subject->op, spec->name))
            mf_set_attr(op, spec->name, mf_attr_of(subject->op, spec->name));
    /* A selection chooses between what went before its condition. */
    bool selects = kind->def->operands == MOST_OPERANDS && kind->def->takes == MF_BOOLS;
    const mf_type *type = selects ? home : subject->type;
    int percent = first && members->roots > 1 ? MF_WEIGHT(gen->choices, "peephole.other_root", 80)
                  : first                     ? MF_WEIGHT(gen->choices, "peephole.same_root", 5)
                  : repeats  ? MF_WEIGHT(gen->choices, "peephole.repeat_member", 25)
                  : compares ? MF_WEIGHT(gen->choices, "peephole.compare_member", 50)
                             : MF_WEIGHT(gen->choices, "peephole.member", 88);
    mf_value *other = partner(work, members, type, percent);
    bool swapped = !selects &&
                   mf_gen_chance(gen, mf_constant_attr(other)
                                          ? MF_WEIGHT(gen->choices, "peephole.swapped_constant", 10)
                                          : MF_WEIGHT(gen->choices, "peephole.swapped", 30));
    mf_add_operand(op, swapped ? other : subject);
    mf_add_operand(op, swapped ? subject : other);
    if (kind->def->operands == MOST_OPERANDS)
        mf_add_operand(op, partner(work, members, type, percent));
    return mf_gen_emit(gen, op);
}

/* A stem of a few ops, and then one tip or several: patterns that want a value to have one use need
 * the former, and the latter tries more for the same work. Returns how many ops it tried. */
static int make_peephole(shared_values *work, int most) {
    mf_gen *gen = work->gen;
    int root = most > LONGEST_STEM + 1 ? mf_choose(gen->choices, ROOTS) : 0;
    peephole members = MF_GEN_CHANCE(gen, "peephole.two_roots", 25)
                           ? (peephole){{work->roots[1 - root], work->roots[root]}, 2, 2}
                           : (peephole){{work->roots[root]}, 1, 1};
    int stem = MF_GEN_CHANCE(gen, "peephole.two_steps", 65)  ? 2
               : MF_GEN_CHANCE(gen, "peephole.one_step", 70) ? 1
                                                             : LONGEST_STEM;
    int tips =
        MF_GEN_CHANCE(gen, "peephole.one_tip", 35) ? 1 : (int)mf_gen_between(gen, 2, MOST_TIPS);
    stem = MF_MIN(stem, most - 1);
    tips = MF_MIN(tips, most - stem);
    for (int i = 0; i < stem; i++) {
        /* A stem may fork, for a tip to join it again. */
        bool forks = MF_GEN_CHANCE(gen, "peephole.forks", 20);
        mf_value *value =
            extend(work, &members, members.items[(forks ? members.roots : members.count) - 1]);
        if (value && mf_is_plain(value->type))
            members.items[members.count++] = value;
    }
    for (int i = 0; i < tips; i++)
        extend(work, &members, members.items[members.count - 1]);
    return stem + tips;
}

/* A constant would let the whole peephole be folded. */
static mf_value *variable(mf_gen *gen, const mf_type *type) {
    int constant_percent = gen->config.constant_percent;
    gen->config.constant_percent = 0;
    mf_recipe recipe = MF_GEN_CHANCE(gen, "peephole.usual_data", 40)
                           ? mf_gen_recipe(gen, type->element)
                       : mf_is_integer(type->element) ? MF_STYLE(EXTREME)
                                                      : MF_STYLE(BOUNDARY);
    mf_value *value = mf_gen_fresh(gen, type, recipe);
    gen->config.constant_percent = constant_percent;
    return value;
}

/* Most patterns are on integers, where algebra holds. A few lanes try a few values at once. */
static const mf_type *choose_type(mf_gen *gen) {
    mf_element element = mf_gen_element(
        gen, MF_GEN_CHANCE(gen, "peephole.integers", 70) ? MF_INTS : MF_ANY_ELEMENT | MF_INDEXES);
    return mf_gen_chance(
               gen, mf_percent_of(gen->choices->policy, gen->options->dialect->gen->scalars) / 2)
               ? mf_scalar_type(gen->arena, element)
               : mf_tensor_type(gen->arena, element, MF_DIMS(LANES));
}

void mf_gen_peepholes(mf_gen *gen, int ops) {
    shared_values work = {gen};
    mf_value *latest = gen->pool.count ? gen->pool.items[gen->pool.count - 1] : NULL;
    bool builds_on = latest && mf_is_plain(latest->type) && !mf_constant_attr(latest) &&
                     (ops <= LONGEST_STEM + 1 || MF_GEN_CHANCE(gen, "peephole.builds_on", 25));
    work.roots[0] = builds_on ? latest : variable(gen, choose_type(gen));
    work.roots[1] = variable(gen, work.roots[0]->type);
    bool specials = gen->config.specials;
    gen->config.specials = true;
    while (ops > 0)
        ops -= make_peephole(&work, ops);
    gen->config.specials = specials;
}

static bool has_one_plain_result(mf_gen *gen, const mf_value *value) {
    return value->op && value->op->results.count == 1 && value->op->operands.count &&
           value->op->block == gen->scope.block && mf_is_plain(value->type) &&
           !mf_has_effects(value->op);
}

static mf_value *twin_of(mf_gen *gen, const mf_op *op) {
    if (MF_GEN_CHANCE(gen, "twins.other_attributes", 25)) {
        mf_op *again = mf_gen_row_on(gen, op->kind, mf_operand_value(op, 0));
        return again && again->results.count ? mf_result(again, 0) : NULL;
    }
    mf_value *operand =
        mf_operand_value(op, mf_choose(gen->choices, MF_MIN(op->operands.count, 2)));
    mf_mapping mapping = {0};
    if (mf_is_plain(operand->type) && MF_GEN_CHANCE(gen, "twins.other_operand", 80))
        mf_map_value(&mapping, operand, mf_gen_typed(gen, operand->type));
    mf_value *twin = mf_gen_emit(gen, mf_clone_op(gen->module, op, &mapping));
    mf_mapping_free(&mapping);
    return twin;
}

bool mf_gen_twins(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *first = mf_gen_find(gen, has_one_plain_result),
             *second = first ? twin_of(gen, first->op) : NULL;
    for (int tries = 0; second && mf_types_equal(first->type, second->type) && tries < 6; tries++) {
        const mf_op_kind *kind = choose_kind(gen, mf_type_class(first->type));
        if (!kind || kind->def->operands != 2)
            continue;
        mf_op *join = MF_GEN_OP(gen, kind, first, second);
        choose_cases(gen, join, false);
        const mf_dialect_gen *dialect = gen->options->dialect->gen;
        if ((dialect->emit ? dialect->emit : mf_gen_emit)(gen, join))
            break;
    }
    return second;
}
