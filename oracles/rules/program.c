#include "oracles/rules/program.h"

#include "ir/verify.h"

bool mf_is_elementwise_rule(const mf_rule_case *rule) {
    MF_EACH (i, rule->match) {
        const mf_node *node = rule->match.items[i];
        if (node->form != MF_NODE_OP)
            continue;
        const mf_op_def *def = node->kind->def;
        if (!(def->traits & MF_ELEMENTWISE) || (def->traits & MF_VARIADIC) || def->regions ||
            def->results < 1 || def->operands > MF_MOST_OPERANDS)
            return false;
        for (const mf_attr_spec *spec = def->attrs; spec && spec->name; spec++)
            if (mf_attr_sort(spec) != MF_SORT_NUMBER && !spec->optional)
                return false;
    }
    return true;
}

typedef struct {
    mf_program *program;
    const mf_element *elements;
    const mf_dims *shape;
    mf_value *named[MF_MOST_NAMES];
    bool begun[MF_MOST_NODES];
} builder;

static int name_of(const mf_node *node) {
    return node->self.binds ? node->self.name : node->self.expr ? node->self.expr->name : -1;
}

/* A name may be given its structure where it is repeated, as in (add x x:(mul _ _)). */
static const mf_node *definition_of(const mf_rule_case *rule, const mf_node *node) {
    for (int i = 0; i < rule->match.count && name_of(node) >= 0 && node->form == MF_NODE_NAME; i++)
        if (name_of(rule->match.items[i]) == name_of(node) &&
            rule->match.items[i]->form != MF_NODE_NAME)
            return rule->match.items[i];
    return node;
}

static mf_value *build(builder *b, const mf_node *node);

static mf_value *build_new(builder *b, const mf_node *node) {
    mf_block *block = mf_body(b->program->sides.before, 0);
    mf_module *module = b->program->sides.before->module;
    const mf_op_kind *root = b->program->rule->match.items[0]->kind;
    mf_element element = b->elements[node->index];
    const mf_type *type = b->shape ? mf_tensor_type(&module->arena, element, *b->shape)
                                   : mf_least_type(&module->arena, root, element);
    if (node->form == MF_NODE_NAME)
        return mf_add_argument(block, type);
    mf_value *operands[MF_MOST_OPERANDS] = {0};
    MF_EACH (i, node->children)
        if (!(operands[i] = build(b, node->children.items[i])))
            return NULL;
    mf_op *op = node->form == MF_NODE_OP
                    ? mf_typed_op(module, node->kind, operands, type)
                    : mf_constant_new(
                          module, root->dialect, type,
                          mf_release_with(&module->arena, mf_tensor_new(element, MF_SCALAR_SHAPE)));
    if (op)
        mf_insert(block, NULL, op);
    return op ? mf_result(op, 0) : NULL;
}

static mf_value *build(builder *b, const mf_node *node) {
    int name = name_of(node);
    mf_value *value = name >= 0 ? b->named[name] : NULL;
    const mf_node *definition = definition_of(b->program->rule, node);
    if (!value && !b->begun[definition->index]) {
        b->begun[definition->index] = true;
        value = b->program->values[definition->index] = build_new(b, definition);
    }
    if (name >= 0)
        b->named[name] = value;
    return b->program->values[node->index] = value;
}

/* Whether the node has an op of its own, with attributes or a value to set. */
static bool is_built(const mf_program *program, const mf_node *node) {
    const mf_value *value = program->values[node->index];
    return value && value->op &&
           (node->form == MF_NODE_OP ? value->op->kind == node->kind
                                     : node->form == MF_NODE_CONST && mf_constant_attr(value));
}

static bool is_setting(const mf_attr_spec *spec, const mf_hole *hole) {
    return mf_attr_sort(spec) == MF_SORT_NUMBER && (hole ? !hole->expr : !spec->optional);
}

static mf_element setting_for(const mf_attr_spec *spec) {
    int bits = 1;
    if (!spec->def)
        return MF_UINT(spec->form == MF_AS_UNIT || spec->form == MF_AS_BOOL ? 1 : 4);
    while (1 << bits < mf_count_cases(spec->def))
        bits++;
    return MF_UINT(bits);
}

static bool add_setting(mf_program *program, mf_element element) {
    if (program->setting_count == MF_MOST_SETTINGS)
        return false;
    program->settings[program->setting_count++] = element;
    return true;
}

static bool list_settings(mf_program *program, const mf_node *node) {
    if (node->form == MF_NODE_CONST) {
        mf_element element = program->values[node->index]->type->element;
        return !mf_is_complex(element) && (node->number.expr || add_setting(program, element));
    }
    for (const mf_attr_spec *spec = node->kind->def->attrs; spec && spec->name; spec++)
        if (is_setting(spec, mf_find_attr_hole(node, spec)) &&
            !add_setting(program, setting_for(spec)))
            return false;
    return true;
}

bool mf_build_program(mf_program *program, const mf_trial *trial, const mf_element *elements,
                      const mf_dims *shape) {
    const mf_rule_case *rule = trial->rule;
    *program = (mf_program){{mf_function_new(mf_module_new(trial->registry), "main", true)}, rule};
    const mf_value *root = build(&(builder){program, elements, shape}, rule->match.items[0]);
    if (!root)
        return false;
    mf_finish_function(program->sides.before, root->op->results);
    MF_EACH (i, rule->match)
        if (is_built(program, rule->match.items[i]) &&
            !list_settings(program, rule->match.items[i]))
            return false;
    return true;
}

/* Makes a constant op give this value in every element. */
static void set_splat(mf_op *constant, mf_scalar value) {
    const mf_type *type = mf_result_type(constant, 0);
    mf_tensor *contents = mf_tensor_filled(type->element, MF_SCALAR_SHAPE, value);
    mf_set_attr(constant, "value", mf_literal_attr(&constant->module->arena, type, contents));
    mf_release(contents);
}

void mf_bind_hole(mf_datum *names, const mf_hole *hole, mf_datum term) {
    if (hole && hole->binds)
        names[hole->name] = term;
}

static bool set_constant(const mf_node *node, mf_op *op, mf_datum *names,
                         const mf_scalar **settings) {
    mf_element element = mf_result_type(op, 0)->element;
    mf_datum term;
    mf_scalar value;
    if (!node->number.expr)
        value = *(*settings)++;
    else if (!mf_evaluate(node->number.expr, names, &term) ||
             !mf_term_scalar(&term, element, &value))
        return false;
    mf_bind_hole(names, &node->number, mf_scalar_term(element, value));
    set_splat(op, value);
    return true;
}

static bool set_attrs(const mf_node *node, mf_op *op, mf_datum *names, const mf_scalar **settings) {
    mf_error ignored;
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
        const mf_hole *hole = mf_find_attr_hole(node, spec);
        mf_datum term = {mf_attr_sort(spec), .list = {0}};
        if (is_setting(spec, hole))
            term = mf_plain_term((*settings)++->u);
        else if (!hole)
            continue;
        if ((hole && hole->expr && !mf_evaluate(hole->expr, names, &term)) ||
            !mf_set_attr_term(op, spec, &term))
            return false;
        mf_bind_hole(names, hole, term);
    }
    return !op->attrs.count || mf_verify_op(op, &ignored) == MF_OK;
}

bool mf_rewrite_program(mf_program *program, mf_trial *trial, const mf_scalar *settings) {
    mf_datum names[MF_MOST_NAMES];
    memset(names, 0, (size_t)program->rule->names * sizeof *names);
    MF_EACH (i, program->rule->match) {
        const mf_node *node = program->rule->match.items[i];
        mf_value *value = program->values[i];
        if (!value || (node->form != MF_NODE_NAME && !is_built(program, node)))
            return false;
        mf_bind_hole(names, &node->self, mf_value_term(value));
        mf_bind_hole(names, &node->type, mf_type_term(value->type));
        if (node->form != MF_NODE_NAME && !(node->form == MF_NODE_OP ? set_attrs : set_constant)(
                                              node, value->op, names, &settings))
            return false;
    }
    return mf_rewrite_sides(trial, &program->sides, program->values[0]->op);
}
