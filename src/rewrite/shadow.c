/* Finds unreachable rules, by matching one rule's match against another's. It may miss one, but
 * never calls a rule unreachable whose match and condition can hold alone. */
#include "rewrite/rule.h"

/* What each name of the earlier rule stands for in the later one; NULL if that has no name. */
typedef struct {
    const mf_hole *of[MF_MOST_NAMES];
} renaming;

static int name_in(const mf_hole *hole) {
    if (hole && hole->binds)
        return hole->name;
    return hole && hole->expr && hole->expr->form == MF_EXPR_NAME ? hole->expr->name : -1;
}

static bool same_expr(const renaming *names, const mf_expr *a, const mf_expr *b) {
    if (a->form != b->form || a->sort != b->sort || a->function != b->function ||
        a->operands.count != b->operands.count)
        return false;
    if (a->form == MF_EXPR_NAME)
        return name_in(names->of[a->name]) == b->name;
    if (a->form == MF_EXPR_LITERAL)
        return a->literal.is_real == b->literal.is_real &&
               mf_terms_match(&a->literal, &b->literal) &&
               (a->sort != MF_SORT_TYPE || !a->literal.type == !b->literal.type);
    MF_EACH (i, a->operands)
        if (!same_expr(names, a->operands.items[i], b->operands.items[i]))
            return false;
    return true;
}

static bool is_implied(const renaming *names, const mf_expr *wanted, const mf_expr *known) {
    if (wanted->form == MF_EXPR_AND)
        return is_implied(names, wanted->operands.items[0], known) &&
               is_implied(names, wanted->operands.items[1], known);
    if (known->form == MF_EXPR_AND)
        return is_implied(names, wanted, known->operands.items[0]) ||
               is_implied(names, wanted, known->operands.items[1]);
    return same_expr(names, wanted, known);
}

static bool covers_hole(renaming *names, const mf_hole *a, const mf_hole *b) {
    if (a->binds)
        names->of[a->name] = b;
    if (!a->expr)
        return true;
    if (a->expr->form == MF_EXPR_NAME)
        return name_in(b) >= 0 && name_in(names->of[a->expr->name]) == name_in(b);
    return b && b->expr && same_expr(names, a->expr, b->expr);
}

static bool covers_attrs(renaming *names, const mf_node *a, const mf_node *b) {
    MF_EACH (i, a->attrs)
        if (!covers_hole(names, &a->attrs.items[i].hole,
                         mf_find_attr_hole(b, a->attrs.items[i].spec)))
            return false;
    MF_EACH (i, b->attrs)
        if (b->attrs.items[i].spec->optional && !mf_find_attr_hole(a, b->attrs.items[i].spec))
            return false;
    return true;
}

static bool covers(renaming *names, const mf_node *a, const mf_node *b);

static bool covers_children(renaming *names, const mf_node *a, const mf_node *b, bool swapped) {
    MF_EACH (i, a->children)
        if (!covers(names, a->children.items[i], b->children.items[swapped && i < 2 ? 1 - i : i]))
            return false;
    return true;
}

static bool covers(renaming *names, const mf_node *a, const mf_node *b) {
    if (!covers_hole(names, &a->self, &b->self))
        return false;
    if (a->form == MF_NODE_NAME || a->form == MF_NODE_REST)
        return a->form == MF_NODE_REST || b->form != MF_NODE_REST;
    if (a->form != b->form || (a->form == MF_NODE_OP && a->kind != b->kind) ||
        a->children.count != b->children.count || !covers_hole(names, &a->type, &b->type) ||
        !covers_hole(names, &a->number, &b->number) || !covers_attrs(names, a, b))
        return false;
    return covers_children(names, a, b, false) || (a->swaps && covers_children(names, a, b, true));
}

bool mf_shadows(const mf_rule_case *earlier, const mf_rule_case *later) {
    renaming names = {0};
    return covers(&names, earlier->match.items[0], later->match.items[0]) &&
           (!earlier->condition ||
            (later->condition && is_implied(&names, earlier->condition, later->condition)));
}
