/* The matcher. It takes a match's nodes in preorder, each handing its children what they must
 * match. Every step goes on to all the rest, so that a later failure, even of the condition, comes
 * back to try commutative operands in the other order. */
#include "rewrite/rule.h"

typedef struct {
    const mf_rule_case *rule;
    mf_op *root;
    mf_datum *names;
    struct subject {
        mf_op *owner;
        int index;    /* of its operand, region or successor */
        int count;    /* of the operands that are left from there */
        bool yielded; /* it is, or is computed for, what a matched region yields */
    } subjects[MF_MOST_NODES];
} matcher;

static bool fill(matcher *m, const mf_hole *hole, mf_datum found) {
    mf_datum wanted;
    if (hole->binds)
        m->names[hole->name] = found;
    return !hole->expr ||
           (mf_evaluate(hole->expr, m->names, &wanted) && mf_terms_match(&found, &wanted));
}

static bool is_empty(const mf_hole *hole) {
    return !hole->binds && !hole->expr;
}

mf_datum mf_attr_term(const mf_op *op, const mf_attr_spec *spec) {
    const mf_attr *attr = mf_attr_of(op, spec->name);
    switch (mf_attr_sort(spec)) {
    case MF_SORT_LIST: return (mf_datum){MF_SORT_LIST, .list = mf_attr_dims(attr)};
    case MF_SORT_ATTR: return (mf_datum){MF_SORT_ATTR, .attr = attr};
    default:
        return mf_plain_term(spec->form == MF_AS_UNIT ? attr != NULL : mf_int_of(op, spec->name));
    }
}

static bool has_default(const mf_op *op, const mf_attr_spec *spec) {
    if (!mf_attr_of(op, spec->name))
        return true;
    mf_datum term = mf_attr_term(op, spec);
    return term.sort == MF_SORT_NUMBER &&
           (term.integer == spec->fallback ||
            (term.integer >= 0 && term.integer < 32 && spec->implied >> term.integer & 1));
}

static bool match_attrs(matcher *m, const mf_node *node, const mf_op *op) {
    MF_EACH (i, node->attrs)
        if (!fill(m, &node->attrs.items[i].hole, mf_attr_term(op, node->attrs.items[i].spec)))
            return false;
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++)
        if (spec->optional && !has_default(op, spec) && !mf_find_attr_hole(node, spec))
            return false;
    return true;
}

static bool match_constant(matcher *m, const mf_node *node, const mf_value *value) {
    const mf_attr *attr = mf_constant_attr(value);
    if (attr && is_empty(&node->number))
        return fill(m, &node->type, mf_type_term(value->type));
    if (!attr || mf_is_complex(value->type->element) ||
        (attr->kind == MF_ATTR_DENSE && !mf_is_splat(attr->tensor)))
        return false;
    mf_scalar number = attr->kind == MF_ATTR_DENSE ? mf_get(attr->tensor, 0) : mf_attr_scalar(attr);
    return fill(m, &node->type, mf_type_term(value->type)) &&
           fill(m, &node->number, mf_scalar_term(value->type->element, number));
}

/* Hands `count` operands, regions or successors to the children from `first` up to `end`. */
static bool deal(matcher *m, const mf_node *node, int first, int end, mf_op *op, int count) {
    bool rest = end > first && node->children.items[end - 1]->form == MF_NODE_REST;
    bool yielded = node->form == MF_NODE_YIELD || m->subjects[node->index].yielded;
    for (int i = 0; first + i < end; i++)
        m->subjects[node->children.items[first + i]->index] =
            (struct subject){op, i, count - i, yielded};
    return rest ? count >= end - first - 1 : count == end - first;
}

static bool match_from(matcher *m, int index);

static bool match_op(matcher *m, const mf_node *node, mf_op *op) {
    if (op->kind != node->kind ||
        !deal(m, node, 0, node->operands, op,
              op->successors.count ? op->def->operands : op->operands.count) ||
        !deal(m, node, node->operands, node->children.count, op,
              op->successors.count + op->regions.count) ||
        (!is_empty(&node->type) &&
         !(op->results.count && fill(m, &node->type, mf_type_term(mf_result_type(op, 0))))) ||
        !match_attrs(m, node, op))
        return false;
    if (match_from(m, node->index + 1))
        return true;
    if (!node->swaps || mf_operand_value(op, 0) == mf_operand_value(op, 1))
        return false;
    for (int i = 0; i < 2; i++)
        m->subjects[node->children.items[i]->index].index = 1 - i;
    bool matched = match_from(m, node->index + 1);
    for (int i = 0; i < 2; i++)
        m->subjects[node->children.items[i]->index].index = i;
    return matched;
}

static bool match_yield(matcher *m, const mf_node *node, const mf_region *region) {
    if (region->blocks.count != 1)
        return false;
    mf_op *exit = region->blocks.items[0]->last;
    if (exit->successors.count || !deal(m, node, 0, node->operands, exit, exit->operands.count))
        return false;
    MF_EACH_OP (op, exit->block)
        if (mf_has_effects(op))
            return false;
    return true;
}

/* A name must still mean something once the region is gone. */
static bool is_visible(const matcher *m, const struct subject *at, const mf_value *value) {
    return !at->yielded || !mf_is_defined_within(value, m->root);
}

static bool match_value(matcher *m, const mf_node *node, const struct subject *at) {
    mf_value *value = mf_operand_value(at->owner, at->index);

    if (!is_empty(&node->self) &&
        !(is_visible(m, at, value) && fill(m, &node->self, mf_value_term(value))))
        return false;
    if (node->form == MF_NODE_OP)
        return value->op && value->op->results.count == 1 && match_op(m, node, value->op);
    return (node->form == MF_NODE_NAME || match_constant(m, node, value)) &&
           match_from(m, node->index + 1);
}

static bool match_from(matcher *m, int index) {
    mf_datum holds;
    if (index == m->rule->match.count)
        return !m->rule->condition ||
               (mf_evaluate(m->rule->condition, m->names, &holds) && mf_is_true(&holds));
    const mf_node *node = m->rule->match.items[index];
    const struct subject *at = &m->subjects[index];
    if (node->sort == MF_SORT_VALUE)
        return match_value(m, node, at);
    for (int i = 0; node->sort == MF_SORT_VALUES && node->self.binds && i < at->count; i++)
        if (!is_visible(m, at, mf_operand_value(at->owner, at->index + i)))
            return false;
    fill(m, &node->self,
         (mf_datum){node->sort, .op = at->owner, .first = at->index, .count = at->count});
    return (node->form != MF_NODE_YIELD ||
            match_yield(m, node, at->owner->regions.items[at->index])) &&
           match_from(m, index + 1);
}

static bool may_match(const mf_node *node, const mf_value *value) {
    return value->op && (node->form == MF_NODE_OP ? value->op->kind == node->kind
                                                  : mf_has_trait(value->op, MF_CONSTANT));
}

/* Most ops fail a rule for want of the right producers, which is quick to see. */
static bool has_producers(const mf_node *root, const mf_op *op) {
    for (int i = 0; i < MF_MIN(root->operands, op->operands.count); i++) {
        const mf_node *child = root->children.items[i];
        if (child->form >= MF_NODE_CONST && !may_match(child, mf_operand_value(op, i)) &&
            !(root->swaps && may_match(child, mf_operand_value(op, 1 - i))))
            return false;
    }
    return true;
}

bool mf_match(const mf_rule_case *rule, mf_op *op, mf_datum names[MF_MOST_NAMES]) {
    const mf_node *root = rule->match.items[0];
    if (op->kind != root->kind || !has_producers(root, op))
        return false;
    matcher m;
    m.rule = rule;
    m.root = op;
    m.names = names;
    m.subjects[0] = (struct subject){0};
    if (root->self.binds && op->results.count != 1)
        return false;
    if (root->self.binds)
        names[root->self.name] = mf_value_term(mf_result(op, 0));
    return match_op(&m, root, op);
}
