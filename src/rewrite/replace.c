/* Builds a rule's result in place of the op that it matched. */
#include "ir/clone.h"
#include "ir/segments.h"
#include "ir/verify.h"
#include "rewrite/rule.h"

typedef struct {
    mf_op *root;
    const mf_datum *names;
    mf_arena *arena;
    mf_error *error;
    mf_op *heir; /* the new op that has been lent regions of the root */
} builder;

static mf_status decline(const builder *b, const char *why) {
    return mf_fail(b->error, MF_INVALID, b->root->location, "%s", why);
}

static mf_status evaluate(const builder *b, const mf_hole *hole, mf_datum *term) {
    return mf_evaluate(hole->expr, b->names, term) ? MF_OK
                                                   : decline(b, "an expression has no value");
}

static const mf_datum *term_of(const builder *b, const mf_node *leaf) {
    return &b->names[leaf->self.expr->name];
}

bool mf_set_attr_term(mf_op *op, const mf_attr_spec *spec, const mf_datum *term) {
    mf_arena *arena = &op->module->arena;
    mf_scalar number;
    mf_remove_attr(op, spec->name);
    if (term->sort == MF_SORT_LIST) {
        if (term->list.count || !spec->optional)
            mf_set_dims(op, spec->name, term->list);
    } else if (term->sort == MF_SORT_ATTR) {
        if (term->attr)
            mf_set_attr(op, spec->name, mf_copy_attr(arena, term->attr));
    } else if (!mf_term_scalar(term, MF_I64, &number)) {
        return false;
    } else if (spec->form == MF_AS_UNIT) {
        if (number.i)
            mf_set_attr(op, spec->name, mf_keep_attr(arena, (mf_attr){MF_ATTR_UNIT}));
    } else if (!spec->optional || number.i != spec->fallback) {
        if (spec->def && number.u >= (uint64_t)mf_count_cases(spec->def))
            return false;
        mf_set_int(op, spec->name, spec->form == MF_AS_BOOL ? number.i != 0 : number.i);
    }
    return true;
}

/* The type that a node gives, or else `like`. A bare element type takes the shape of `like`. */
static mf_status type_for(const builder *b, const mf_node *node, const mf_type *like,
                          const mf_type **type) {
    mf_datum term;
    *type = like;
    if (!node->type.expr)
        return MF_OK;
    MF_TRY(evaluate(b, &node->type, &term));
    if (term.type)
        *type =
            node->type.expr->form == MF_EXPR_NAME ? term.type : mf_copy_type(b->arena, term.type);
    else
        *type = like && like->kind <= MF_TYPE_TENSOR ? mf_with_element(b->arena, like, term.element)
                                                     : mf_scalar_type(b->arena, term.element);
    return MF_OK;
}

static void place(const builder *b, mf_op *op) {
    op->location = b->root->location;
    mf_insert(b->root->block, b->root, op);
}

static mf_status build_constant(const builder *b, const mf_node *node, const mf_type *like,
                                mf_values *values) {
    const mf_type *type;
    mf_datum term;
    mf_scalar number;
    MF_TRY(type_for(b, node, like, &type));
    MF_TRY(evaluate(b, &node->number, &term));
    if (!type || !mf_is_plain(type) || !mf_term_scalar(&term, type->element, &number))
        return decline(b, "a constant does not suit its type");
    mf_tensor *contents = mf_tensor_filled(type->element, MF_SCALAR_SHAPE, number);
    mf_op *op = mf_constant_new(b->root->module, (node->kind ? node->kind : b->root->kind)->dialect,
                                type, contents);
    mf_release(contents);
    if (!op)
        return decline(b, "no dialect has a constant of that type");
    place(b, op);
    mf_push_in(b->arena, values, mf_result(op, 0));
    return MF_OK;
}

static mf_status build(builder *b, const mf_node *node, const mf_type *like, bool nested,
                       mf_values *values);

static bool is_untyped_constant(const mf_node *node) {
    return node->form == MF_NODE_CONST && !node->type.expr;
}

/* A constant without a type takes that of the last other operand, unless that only chooses. */
static mf_status build_operands(builder *b, const mf_node *node, int first, const mf_type *like,
                                mf_values *operands) {
    mf_values parts[MF_MOST_NODES] = {0};
    const mf_type *neighbour = like;
    for (int i = first; i < node->operands; i++) {
        if (is_untyped_constant(node->children.items[i]))
            continue;
        MF_TRY(build(b, node->children.items[i], like, true, &parts[i]));
        if (parts[i].count && (i > 0 || node->operands <= 2))
            neighbour = parts[i].items[0]->type;
    }
    for (int i = first; i < node->operands; i++) {
        if (is_untyped_constant(node->children.items[i]))
            MF_TRY(build_constant(b, node->children.items[i], neighbour, &parts[i]));
        MF_EACH (j, parts[i])
            mf_push_in(b->arena, operands, parts[i].items[j]);
    }
    return MF_OK;
}

/* Which of the root's regions or successors a node stands for. */
static mf_status find_part(const builder *b, const mf_node *node, int *index) {
    *index = node->form == MF_NODE_TAKEN ? 0 : term_of(b, node)->first;
    if (node->form != MF_NODE_TAKEN)
        return MF_OK;
    const mf_attr *attr = mf_constant_attr(mf_operand_value(b->root, 0));
    if (!attr)
        return decline(b, "the selector is not a constant");
    mf_tensor *selector = mf_attr_tensor(attr);
    *index = b->root->def->flow.choose(b->root, mf_get(selector, 0));
    mf_release(selector);
    return MF_OK;
}

static void add_successor(mf_op *op, const mf_op *from, int index) {
    mf_block *block = from->successors.items[index];
    mf_push_in(&op->module->arena, &op->successors, block);
    MF_EACH (i, block->arguments)
        mf_add_operand(op, mf_operand_value(from, from->def->flow.first_passed(from, index) + i));
}

static mf_status add_parts(builder *b, const mf_node *node, mf_op *op) {
    int segments[MF_MOST_NODES] = {op->operands.count}, index;
    for (int i = node->operands; i < node->children.count; i++) {
        MF_TRY(find_part(b, node->children.items[i], &index));
        if (op->def->successors) {
            add_successor(op, b->root, index);
            segments[op->successors.count] = b->root->successors.items[index]->arguments.count;
        } else {
            mf_push_in(b->arena, &op->regions, b->root->regions.items[index]);
            b->root->regions.items[index]->op = b->heir = op;
        }
    }
    if (op->successors.count && mf_find_spec(op->def, mf_span_of(MF_SEGMENTS)))
        mf_set_segment_sizes(op, MF_SEGMENTS, segments, 1 + op->successors.count);
    MF_EACH (i, node->attrs) {
        mf_datum term;
        MF_TRY(evaluate(b, &node->attrs.items[i].hole, &term));
        if (!mf_set_attr_term(op, node->attrs.items[i].spec, &term))
            return decline(b, "an attribute cannot have that value");
    }
    return MF_OK;
}

static mf_status build_op(builder *b, const mf_node *node, const mf_type *like, bool nested,
                          mf_values *values) {
    mf_values operands = {0};
    const mf_type *type;
    MF_TRY(type_for(b, node, like, &type));
    MF_TRY(build_operands(b, node, 0, type, &operands));
    mf_op *op = mf_op_new(b->root->module, node->kind);
    place(b, op);
    mf_add_operands(op, operands.items, operands.count);
    MF_TRY(add_parts(b, node, op));
    if (!type && operands.count)
        type = operands.items[operands.count - 1]->type;
    int count = nested ? 1 : b->root->results.count;
    if (nested && !type)
        return decline(b, "an op needs a <type>");
    for (int i = 0; i < count; i++)
        mf_push_in(b->arena, values, mf_add_result(op, i ? mf_result_type(b->root, i) : type));
    if (mf_has_trait(op, MF_TERMINATOR) != (!nested && mf_has_trait(b->root, MF_TERMINATOR)))
        return decline(b, "a terminator can only take the place of another");
    return node->type.expr ? mf_verify_op(op, b->error) : mf_retype_op(op, b->error);
}

static mf_status require_types(const builder *b, mf_values found, mf_values wanted) {
    if (found.count != wanted.count)
        return mf_fail(b->error, MF_INVALID, b->root->location,
                       "it gives %d values where %d are needed", found.count, wanted.count);
    MF_EACH (i, wanted) {
        if (found.items[i]->op == b->root)
            return decline(b, "it gives the value that it replaces");
        if (!mf_types_equal(found.items[i]->type, wanted.items[i]->type))
            return mf_fail(
                b->error, MF_INVALID, b->root->location, "it gives %s where %s is needed",
                mf_type_text(found.items[i]->type).text, mf_type_text(wanted.items[i]->type).text);
    }
    return MF_OK;
}

static mf_values last_of(mf_values values, int count) {
    return values.count <= count ? values : (mf_values){values.items + values.count - count, count};
}

/* Without `arguments`, the region takes the root's last operands. Its last yields are the results.
 */
static mf_status inline_region(const builder *b, const mf_region *region, mf_values arguments,
                               mf_values *values) {
    if (region->blocks.count == 0)
        return MF_OK;
    const mf_block *block = region->blocks.items[0];
    if (region->blocks.count > 1 || block->last->successors.count)
        return decline(b, "only a region of one block can be inlined");
    if (!arguments.count)
        arguments = last_of(mf_operand_values(b->root, 0), block->arguments.count);
    MF_TRY(require_types(b, arguments, block->arguments));
    *values = last_of(mf_inline_block(block, arguments, b->root), b->root->results.count);
    return MF_OK;
}

static mf_status build(builder *b, const mf_node *node, const mf_type *like, bool nested,
                       mf_values *values) {
    mf_values arguments = {0};
    int region;
    switch (node->form) {
    case MF_NODE_NAME:
        if (term_of(b, node)->value->op == b->root)
            return decline(b, "it uses the value that it replaces");
        mf_push_in(b->arena, values, term_of(b, node)->value);
        return MF_OK;
    case MF_NODE_REST:
        for (int i = 0; i < term_of(b, node)->count; i++)
            mf_push_in(b->arena, values,
                       mf_operand_value(term_of(b, node)->op, term_of(b, node)->first + i));
        return MF_OK;
    case MF_NODE_CONST: return build_constant(b, node, like, values);
    case MF_NODE_OP: return build_op(b, node, like, nested, values);
    default:
        MF_TRY(find_part(b, node->children.items[0], &region));
        MF_TRY(build_operands(b, node, 1, like, &arguments));
        return inline_region(b, b->root->regions.items[region], arguments, values);
    }
}

static void take_back(const builder *b, const mf_op *previous) {
    if (b->heir)
        b->heir->regions.count = 0;
    MF_EACH (i, b->root->regions)
        b->root->regions.items[i]->op = b->root;
    while (b->root->previous != previous)
        mf_erase(b->root->previous);
}

mf_status mf_replace(const mf_rule_case *rule, mf_op *op, const mf_datum *names, mf_error *error) {
    builder b = {op, names, &op->module->arena, error};
    const mf_op *previous = op->previous;
    mf_values values = {0};
    mf_status status =
        mf_has_trait(op, MF_TERMINATOR) && rule->result->form != MF_NODE_OP
            ? decline(&b, "only a terminator can take the place of another")
            : build(&b, rule->result, op->results.count ? mf_result_type(op, 0) : NULL, false,
                    &values);
    if (status == MF_OK)
        status = require_types(&b, values, op->results);
    if (status != MF_OK) {
        take_back(&b, previous);
        return status;
    }
    assert(values.count == op->results.count);
    for (int i = op->regions.count - 1; i >= 0; i--)
        if (op->regions.items[i]->op != op)
            mf_remove(&op->regions, i);
    mf_replace_op(op, values);
    return MF_OK;
}
