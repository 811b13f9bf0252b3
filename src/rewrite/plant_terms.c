/* The part of rewrite/planting.h that reads a pattern's condition, to make it true. */
#include "rewrite/planting.h"

void mf_settle_name(mf_planting *p, int name, mf_datum term) {
    if (name < 0)
        return;
    p->names[name] = term;
    p->known |= 1U << name;
}

static bool resolve(mf_planting *p, int name);

static bool evaluate(mf_planting *p, const mf_expr *expr, mf_datum *term) {
    for (uint32_t names = mf_names_in(expr); names; names &= names - 1)
        if (!resolve(p, __builtin_ctz(names)))
            return false;
    return mf_evaluate(expr, p->names, term);
}

static bool is_name(const mf_expr *expr, int name) {
    return expr->form == MF_EXPR_NAME && expr->name == name;
}

static bool is_call(const mf_expr *expr, const char *function, int name) {
    return expr->form == MF_EXPR_CALL && mf_streq(expr->function->name, function) &&
           is_name(expr->operands.items[0], name);
}

static bool is_comparison(const mf_expr *expr) {
    return expr->form >= MF_EXPR_EQUAL && expr->form <= MF_EXPR_AT_LEAST &&
           expr->form != MF_EXPR_UNEQUAL;
}

/* Narrows a range by a comparison, whose operand `side` is what must lie in it. */
static void narrow(mf_planting *p, const mf_expr *comparison, int side, mf_extent *range) {
    mf_datum other;
    if (!evaluate(p, comparison->operands.items[!side], &other) || other.sort != MF_SORT_NUMBER ||
        other.is_real)
        return;
    mf_expr_form form = comparison->form;
    int64_t bound = (int64_t)MF_CLAMP(other.integer, -MF_HUGE, MF_HUGE),
            gap = form == MF_EXPR_LESS || form == MF_EXPR_GREATER;
    bool above = (form == MF_EXPR_GREATER || form == MF_EXPR_AT_LEAST) != side;
    if (form == MF_EXPR_EQUAL || above)
        range->least = MF_MAX(range->least, bound + gap);
    if (form == MF_EXPR_EQUAL || !above)
        range->most = MF_MIN(range->most, bound - gap);
}

/* From "NAME == ...", or else from bounds on both sides. */
static bool define(mf_planting *p, int name, mf_datum *term) {
    mf_extent range = {INT64_MIN, INT64_MAX};
    MF_EACH (i, p->pattern->clauses) {
        const mf_expr *clause = p->pattern->clauses.items[i].expr;
        for (int side = 0; side < 2 && is_comparison(clause); side++) {
            if (!is_name(clause->operands.items[side], name))
                continue;
            if (clause->form != MF_EXPR_EQUAL)
                narrow(p, clause, side, &range);
            else if (side == 0 && evaluate(p, clause->operands.items[1], term))
                return true;
        }
    }
    if (range.least == INT64_MIN || range.most == INT64_MAX || range.least > range.most)
        return false;
    /* The last axis, or the end of one, is the likeliest. */
    *term = mf_plain_term(MF_GEN_CHANCE(p->gen, "pattern.greatest", 30)
                              ? range.most
                              : mf_gen_between(p->gen, range.least, range.most));
    return true;
}

/* The op or constant that a name stands for, or else its first use. */
static const mf_node *node_named(const mf_planting *p, int name) {
    const mf_node *found = NULL;
    MF_EACH (i, p->pattern->rule->match) {
        const mf_node *node = p->pattern->rule->match.items[i];
        if (node->sort == MF_SORT_VALUE && mf_name_of(&node->self) == name &&
            (!found || (found->form == MF_NODE_NAME && node->form != MF_NODE_NAME)))
            found = node;
    }
    return found;
}

static bool resolve(mf_planting *p, int name) {
    if (mf_is_settled(p, name) || p->pending >> name & 1)
        return mf_is_settled(p, name);
    const mf_node *node = node_named(p, name);
    if (node)
        return mf_plant_node(p, node, (mf_wish){0}) != NULL;
    mf_datum term;
    p->pending |= 1U << name;
    bool defined = define(p, name, &term);
    p->pending &= ~(1U << name);
    if (defined)
        mf_settle_name(p, name, term);
    return defined;
}

bool mf_demand(mf_planting *p, const mf_hole *hole, mf_datum *term) {
    if (hole->expr)
        return evaluate(p, hole->expr, term);
    if (!hole->binds || !resolve(p, hole->name))
        return false;
    *term = p->names[hole->name];
    return true;
}

bool mf_holds_so_far(const mf_planting *p) {
    mf_datum truth;
    for (int i = 0; p->flaw != MF_FLAW_UNCONDITIONAL && i < p->pattern->clauses.count; i++) {
        const mf_clause *clause = &p->pattern->clauses.items[i];
        /* A value has no use until its user is made. */
        bool early =
            clause->expr->form == MF_EXPR_CALL && mf_streq(clause->expr->function->name, "one_use");
        if (!early && !(clause->names & ~p->known) &&
            !(mf_evaluate(clause->expr, p->names, &truth) && mf_is_true(&truth)))
            return false;
    }
    return true;
}

bool mf_is_constrained(const mf_planting *p, int name) {
    for (int i = 0; name >= 0 && i < p->pattern->clauses.count; i++)
        if (p->pattern->clauses.items[i].names >> name & 1)
            return true;
    return false;
}

static mf_classes classes_asked(const mf_expr *clause) {
    static const struct {
        const char *function;
        mf_classes classes;
    } tests[] = {{"is_int", MF_INTS},         {"is_float", MF_FLOATS},
                 {"is_bool", MF_BOOLS},       {"is_signed", MF_SIGNED_INTS},
                 {"is_index", MF_INDEXES},    {"is_unsigned", MF_UNSIGNED_INTS},
                 {"is_complex", MF_COMPLEXES}};
    for (int i = 0; clause->form == MF_EXPR_CALL && i < MF_COUNT(tests); i++)
        if (mf_streq(clause->function->name, tests[i].function))
            return tests[i].classes;
    return 0;
}

static void demand_shape(mf_demands *demands, mf_dims shape) {
    demands->sizes = shape;
    demands->shaped = true;
    demands->least_rank = demands->greatest_rank = shape.count;
}

/* shape(NAME)[INDEX] == SIZE */
static bool read_size(mf_planting *p, const mf_expr *clause, mf_demands *demands) {
    mf_datum index, size;
    if (!evaluate(p, clause->operands.items[0]->operands.items[1], &index) ||
        !evaluate(p, clause->operands.items[1], &size) || index.is_real || size.is_real ||
        index.integer < 0 || index.integer >= MF_MAX_RANK || size.integer < 0 ||
        size.integer > MF_HUGE)
        return false;
    while (demands->sizes.count <= index.integer)
        mf_dims_push(&demands->sizes, MF_DYNAMIC);
    demands->sizes.at[(int)index.integer] = (int64_t)size.integer;
    demands->least_rank = MF_MAX(demands->least_rank, demands->sizes.count);
    return true;
}

/* Only the left side of an equation is defined by it. */
static bool read_equation(mf_planting *p, const mf_expr *clause, int name, mf_demands *demands) {
    const mf_expr *left = clause->operands.items[0], *right = clause->operands.items[1];
    mf_datum term;
    if (left->form == MF_EXPR_CALL && mf_streq(left->function->name, "[]") &&
        is_call(left->operands.items[0], "shape", name))
        return right->sort == MF_SORT_NUMBER && read_size(p, clause, demands);
    if (!is_call(left, "shape", name) && !is_call(left, "type", name) &&
        !is_call(left, "element", name))
        return true;
    if (!evaluate(p, right, &term) || term.sort != left->sort)
        return false;
    if (term.sort == MF_SORT_TYPE)
        demands->element = term.element;
    if (term.sort == MF_SORT_LIST)
        demand_shape(demands, term.list);
    else if (term.type && mf_is_static(term.type) && is_call(left, "type", name))
        demand_shape(demands, mf_shape_of(term.type));
    MF_EACH (d, demands->sizes)
        if (demands->shaped && demands->sizes.at[d] < 0)
            return false;
    return true;
}

bool mf_read_demands(mf_planting *p, int name, mf_demands *demands) {
    *demands = (mf_demands){.greatest_rank = MF_MAX_RANK};
    mf_extent ranks = {0, MF_MAX_RANK};
    MF_EACH (i, p->pattern->clauses) {
        const mf_expr *clause = p->pattern->clauses.items[i].expr;
        if (!clause->operands.count)
            continue;
        const mf_expr *first = clause->operands.items[0];
        /* What is asked of a type most often comes from the first value. */
        if (classes_asked(clause) && p->flaw != MF_FLAW_UNCONDITIONAL &&
            (is_name(first, name) || (first->sort == MF_SORT_TYPE && !demands->classes &&
                                      MF_GEN_CHANCE(p->gen, "pattern.type_from_value", 75))))
            demands->classes = classes_asked(clause);
        if (name < 0 || !(p->pattern->clauses.items[i].names >> name & 1))
            continue;
        demands->constant |= is_call(clause, "is_const", name);
        demands->variable |= clause->form == MF_EXPR_CALL &&
                             mf_streq(clause->function->name, "!") &&
                             is_call(first, "is_const", name);
        if (is_comparison(clause) && is_call(first, "rank", name))
            narrow(p, clause, 0, &ranks);
        else if (clause->form == MF_EXPR_EQUAL && !read_equation(p, clause, name, demands))
            return false;
    }
    demands->least_rank = (int)MF_MAX(demands->least_rank, MF_MIN(ranks.least, MF_MAX_RANK + 1));
    demands->greatest_rank = (int)MF_MIN(demands->greatest_rank, MF_MAX(ranks.most, -1));
    return demands->least_rank <= demands->greatest_rank;
}
