/* The matcher. It takes a match's nodes in preorder, each handing its children what they must
 * match. Every step goes on to all the rest, so that a later failure, even of the condition, comes
 * back to try commutative operands in the other order. */
#include "rewrite/approach.h"

#include "ir/attr_printer.h"

#include <stdio.h>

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
    mf_approach *approach; /* or NULL. The rest is for that. */
    int passed, op_count;
    mf_op_mark ops[MF_MOST_NODES];
} matcher;

/* Where a comparison is made, and what a failure there would want. */
typedef struct {
    int what;
    const mf_op *op;
    int operand, number;
} place;

static mf_comparand comparand_of(const mf_datum *term) {
    mf_comparand plain = {*term};
    if (term->sort == MF_SORT_TYPE)
        plain.term.list = term->type && mf_is_static(term->type) ? mf_shape_of(term->type)
                                                                 : (mf_dims){.count = -1};
    if (term->sort == MF_SORT_VALUE || term->sort == MF_SORT_ATTR)
        plain = (mf_comparand){{term->sort}, term->sort == MF_SORT_VALUE ? term->value->id : 0};
    if (term->sort == MF_SORT_ATTR && term->attr) {
        mf_buffer text = {0};
        mf_append_attr(&text, term->attr);
        snprintf(plain.attr, sizeof plain.attr, "%s", mf_buffer_text(&text));
        mf_buffer_free(&text);
    }
    return plain;
}

/* Of two lists or types: how much they have in common. */
static int degrees_between(const mf_datum *a, const mf_datum *b) {
    if (a->sort != b->sort || !(a->sort & (MF_SORT_LIST | MF_SORT_TYPE)))
        return 0;
    int degrees = a->sort == MF_SORT_TYPE && mf_same_element(a->element, b->element);
    if (a->list.count != b->list.count)
        return degrees;
    int64_t distance = 0;
    MF_EACH (i, a->list)
        distance += (int64_t)fmin(fabs((double)a->list.at[i] - (double)b->list.at[i]), 4);
    return degrees + (int)MF_MAX(MF_DEGREES - 2 - distance, 1);
}

/* Notes the comparison if it has failed, and no other order of operands got as far. The terms may
 * be NULL. */
static bool compared(matcher *m, bool passes, place at, const mf_datum *found,
                     const mf_datum *wanted) {
    mf_approach *approach = m->approach;
    m->passed += passes;
    if (passes || !approach || MF_DEGREES * m->passed <= approach->progress - MF_DEGREES)
        return passes;
    mf_want want = {at.what, mf_mark_of(at.op), at.operand, at.number};
    if (found && wanted) {
        want.found = comparand_of(found);
        want.wanted = comparand_of(wanted);
    }
    int progress = MF_DEGREES * m->passed + degrees_between(&want.found.term, &want.wanted.term);
    if (progress > approach->progress) {
        approach->progress = progress;
        approach->want = want;
        approach->op_count = m->op_count;
        memcpy(approach->ops, m->ops, (size_t)m->op_count * sizeof *m->ops);
    }
    return false;
}

static bool fill(matcher *m, const mf_hole *hole, mf_datum found, place at) {
    mf_datum wanted;
    if (hole->binds)
        m->names[hole->name] = found;
    return !hole->expr || (mf_evaluate(hole->expr, m->names, &wanted) &&
                           compared(m, mf_terms_match(&found, &wanted), at, &found, &wanted));
}

static bool fill_type(matcher *m, const mf_node *node, const mf_value *value) {
    return fill(m, &node->type, mf_type_term(value->type), (place){MF_WANTS_TERM, m->root});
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
    MF_EACH (i, node->attrs) {
        const mf_attr_spec *spec = node->attrs.items[i].spec;
        if (!fill(m, &node->attrs.items[i].hole, mf_attr_term(op, spec),
                  (place){MF_WANTS_ATTR, op, .number = (int)(spec - op->def->attrs)}))
            return false;
    }
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++)
        if (spec->optional && !mf_find_attr_hole(node, spec) &&
            !compared(m, has_default(op, spec),
                      (place){MF_WANTS_ATTR, op, .number = (int)(spec - op->def->attrs)}, NULL,
                      NULL))
            return false;
    return true;
}

static bool match_constant(matcher *m, const mf_node *node, const struct subject *at) {
    const mf_value *value = mf_operand_value(at->owner, at->index);
    const mf_attr *attr = mf_constant_attr(value);
    bool any = is_empty(&node->number),
         suits = attr && (any || (!mf_is_complex(value->type->element) &&
                                  (attr->kind != MF_ATTR_DENSE || mf_is_splat(attr->tensor))));
    if (!compared(m, suits, (place){MF_WANTS_CONSTANT, at->owner, at->index}, NULL, NULL) ||
        !suits || !fill_type(m, node, value))
        return false;
    return any || fill(m, &node->number,
                       mf_scalar_term(value->type->element, attr->kind == MF_ATTR_DENSE
                                                                ? mf_get(attr->tensor, 0)
                                                                : mf_attr_scalar(attr)),
                       (place){MF_WANTS_NUMBER, at->owner, at->index});
}

/* Hands `count` operands, regions or successors to the children from `first` up to `end`. */
static bool deal(matcher *m, const mf_node *node, int first, int end, mf_op *op, int count) {
    bool rest = end > first && node->children.items[end - 1]->form == MF_NODE_REST;
    bool yielded = node->form == MF_NODE_YIELD || m->subjects[node->index].yielded;
    for (int i = 0; first + i < end; i++)
        m->subjects[node->children.items[first + i]->index] =
            (struct subject){op, i, count - i, yielded};
    return compared(m, rest ? count >= end - first - 1 : count == end - first,
                    (place){MF_WANTS_OPERANDS, op, .number = end - first - rest}, NULL, NULL);
}

static bool match_from(matcher *m, int index);

/* Rules are about numbers, and are checked on nothing else. */
static bool is_on_strings(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (mf_is_string(mf_operand_type(op, i)->element))
            return true;
    return false;
}

static bool match_op(matcher *m, const mf_node *node, mf_op *op) {
    m->ops[m->op_count++] = mf_mark_of(op);
    if (is_on_strings(op) ||
        !deal(m, node, 0, node->operands, op,
              op->successors.count ? op->def->operands : op->operands.count) ||
        !deal(m, node, node->operands, node->children.count, op,
              op->successors.count + op->regions.count) ||
        (!is_empty(&node->type) && !(op->results.count && fill_type(m, node, mf_result(op, 0)))) ||
        !match_attrs(m, node, op))
        return false;
    int passed = m->passed, op_count = m->op_count;
    if (match_from(m, node->index + 1))
        return true;
    m->passed = passed;
    m->op_count = op_count;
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
        !(is_visible(m, at, value) && fill(m, &node->self, mf_value_term(value),
                                           (place){MF_WANTS_VALUE, at->owner, at->index})))
        return false;
    if (node->form != MF_NODE_OP)
        return (node->form == MF_NODE_NAME || match_constant(m, node, at)) &&
               match_from(m, node->index + 1);
    bool produced = value->op && value->op->kind == node->kind && value->op->results.count == 1;
    compared(m, produced, (place){MF_WANTS_PRODUCER, at->owner, at->index, node->kind->index}, NULL,
             NULL);
    return produced && match_op(m, node, value->op);
}

static bool holds(matcher *m, const mf_expr *condition) {
    if (condition->form == MF_EXPR_AND)
        return holds(m, condition->operands.items[0]) && holds(m, condition->operands.items[1]);
    mf_datum truth, sides[2];
    bool passes = mf_evaluate(condition, m->names, &truth) && mf_is_true(&truth),
         two_sided = !passes && m->approach && condition->form >= MF_EXPR_EQUAL &&
                     condition->form <= MF_EXPR_AT_LEAST &&
                     mf_evaluate(condition->operands.items[0], m->names, &sides[0]) &&
                     mf_evaluate(condition->operands.items[1], m->names, &sides[1]);
    return compared(m, passes, (place){two_sided ? MF_WANTS_TERM : MF_WANTS_NOTHING, m->root},
                    two_sided ? &sides[0] : NULL, &sides[1]);
}

static bool match_from(matcher *m, int index) {
    if (index == m->rule->match.count)
        return !m->rule->condition || holds(m, m->rule->condition);
    const mf_node *node = m->rule->match.items[index];
    const struct subject *at = &m->subjects[index];
    if (node->sort == MF_SORT_VALUE)
        return match_value(m, node, at);
    for (int i = 0; node->sort == MF_SORT_VALUES && node->self.binds && i < at->count; i++)
        if (!is_visible(m, at, mf_operand_value(at->owner, at->index + i)))
            return false;
    fill(m, &node->self,
         (mf_datum){node->sort, .op = at->owner, .first = at->index, .count = at->count},
         (place){MF_WANTS_NOTHING, at->owner});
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

bool mf_match_watched(const mf_rule_case *rule, mf_op *op, mf_datum names[MF_MOST_NAMES],
                      mf_approach *approach) {
    const mf_node *root = rule->match.items[0];
    if (approach) {
        approach->progress = approach->op_count = 0;
        approach->matched = false;
    }
    if (op->kind != root->kind || (!approach && !has_producers(root, op)) ||
        (root->self.binds && op->results.count != 1))
        return false;
    matcher m;
    m.rule = rule;
    m.root = op;
    m.names = names;
    m.subjects[0] = (struct subject){0};
    m.approach = approach;
    m.passed = 1;
    m.op_count = 0;
    if (root->self.binds)
        names[root->self.name] = mf_value_term(mf_result(op, 0));
    bool matched = match_op(&m, root, op);
    if (matched && approach) {
        m.passed++;
        compared(&m, false, (place){MF_WANTS_NOTHING, op}, NULL, NULL);
        approach->matched = true;
    }
    return matched;
}

bool mf_match(const mf_rule_case *rule, mf_op *op, mf_datum names[MF_MOST_NAMES]) {
    return mf_match_watched(rule, op, names, NULL);
}
