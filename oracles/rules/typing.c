#include "oracles/rules/typing.h"

#include "ir/verify.h"

enum { RESULT = MF_MOST_OPERANDS, SLOTS };

const mf_type *mf_least_type(mf_arena *arena, const mf_op_kind *kind, mf_element element) {
    return kind->dialect->tensors_only ? mf_tensor_type(arena, element, MF_SCALAR_SHAPE)
                                       : mf_scalar_type(arena, element);
}

mf_op *mf_typed_op(mf_module *module, const mf_op_kind *kind, mf_value *const *operands,
                   const mf_type *guess) {
    mf_op *op = mf_op_new(module, kind);
    mf_error ignored;
    mf_add_operands(op, operands, kind->def->operands);
    for (int i = 0; i < kind->def->results; i++)
        mf_add_result(op, guess);
    for (const mf_attr_spec *spec = kind->def->attrs; spec && spec->name; spec++)
        if (!spec->optional)
            mf_set_int(op, spec->name, spec->def ? 0 : 1);
    if (mf_retype_op(op, &ignored) == MF_OK)
        return op;
    mf_erase(op);
    return NULL;
}

/* What probing has shown of an op's operands and its first result. */
typedef struct {
    mf_classes classes[SLOTS];
    bool differ[2][SLOTS][SLOTS]; /* without complex numbers, and with them */
    bool takes_reals, infers;
} signature;

static void learn(signature *known, const mf_op *op) {
    mf_element slots[SLOTS] = {[RESULT] = mf_result_type(op, 0)->element};
    bool complex = mf_is_complex(slots[RESULT]);
    MF_EACH (i, op->operands) {
        slots[i] = mf_operand_type(op, i)->element;
        complex |= mf_is_complex(slots[i]);
    }
    known->takes_reals |= !complex;
    for (int i = 0; i < SLOTS; i++) {
        known->classes[i] |= mf_class_of(slots[i]);
        for (int j = 0; j < SLOTS; j++)
            known->differ[complex][i][j] |= !mf_same_element(slots[i], slots[j]);
    }
}

static signature probe(mf_module *module, const mf_op_kind *kind) {
    const mf_element probes[] = {MF_I1,    MF_INT(16),
                                 MF_I32,   MF_UINT(16),
                                 MF_INDEX, mf_float_element(MF_FORMAT_F16),
                                 MF_F32,   mf_as_kind(MF_F32, MF_KIND_COMPLEX)};
    mf_value *values[MF_COUNT(probes)], *operands[MF_MOST_OPERANDS];
    for (int i = 0; i < MF_COUNT(probes); i++)
        values[i] = mf_value_new(module, mf_least_type(&module->arena, kind, probes[i]));
    signature known = {0};
    mf_dims space = mf_dims_filled(kind->def->operands, MF_COUNT(probes));
    MF_EACH_INDEX (index, space) {
        MF_EACH (i, index)
            operands[i] = values[index.at[i]];
        if (index.count && kind->def->takes &&
            !(mf_class_of(probes[index.at[0]]) & kind->def->takes))
            continue;
        for (int guess = 0; guess < (known.infers ? 1 : MF_COUNT(probes)); guess++) {
            const mf_op *op = mf_typed_op(module, kind, operands, values[guess]->type);
            known.infers |= op && !mf_same_element(mf_result_type(op, 0)->element, probes[guess]);
            if (op)
                learn(&known, op);
        }
    }
    return known;
}

/* Nodes that must have one element type, as a union-find forest. */
typedef struct {
    int parent[MF_MOST_NODES];
    mf_classes classes[MF_MOST_NODES];
    bool free[MF_MOST_NODES]; /* its type must be chosen */
} groups;

static int leader(const groups *all, int node) {
    while (all->parent[node] != node)
        node = all->parent[node];
    return node;
}

static void join(groups *all, int a, int b) {
    all->parent[leader(all, a)] = leader(all, b);
}

static void constrain_op(groups *all, const mf_node *node, const signature *known) {
    bool follows = false;
    MF_EACH (i, node->children) {
        int child = node->children.items[i]->index;
        const bool *differs = known->differ[!known->takes_reals][i];
        all->classes[child] &= known->classes[i];
        for (int j = 0; j < i; j++)
            if (!differs[j])
                join(all, child, node->children.items[j]->index);
        if (!differs[RESULT])
            join(all, child, node->index);
        follows |= !differs[RESULT];
    }
    /* An op such as abs follows its operand's type except for complex numbers. */
    if (!follows)
        all->classes[node->index] &= known->classes[RESULT];
    all->free[node->index] = !known->infers;
}

static bool repeats(const mf_hole *later, const mf_hole *earlier) {
    return earlier->binds && later->expr && later->expr->form == MF_EXPR_NAME &&
           later->expr->name == earlier->name;
}

static void constrain(const mf_registry *registry, const mf_rule_case *rule, groups *all) {
    mf_module *scratch = mf_module_new(registry);
    MF_EACH (i, rule->match) {
        all->parent[i] = i;
        all->classes[i] = ~0U;
        all->free[i] = true;
    }
    MF_EACH (i, rule->match) {
        const mf_node *node = rule->match.items[i];
        if (node->form == MF_NODE_OP) {
            signature known = probe(scratch, node->kind);
            constrain_op(all, node, &known);
        }
        for (int j = 0; j < i; j++)
            if (repeats(&node->self, &rule->match.items[j]->self) ||
                repeats(&node->type, &rule->match.items[j]->type))
                join(all, i, j);
    }
    mf_module_free(scratch);
}

bool mf_is_common_element(mf_element element) {
    return !mf_is_integer(element) || element.bits == 3 || (element.bits & (element.bits - 1)) == 0;
}

static void offer(mf_elements *choices, mf_classes classes, mf_element element) {
    if (mf_class_of(element) & classes)
        mf_push(choices, element);
}

/* Only a dialect with scalars has integers of every width. */
static mf_elements elements_in(mf_classes classes, bool any_width, bool every_width) {
    static const mf_float_kind formats[] = {MF_FORMAT_F16, MF_FORMAT_BF16,   MF_FORMAT_F32,
                                            MF_FORMAT_F64, MF_FORMAT_F8E5M2, MF_FORMAT_F8E4M3FN};
    mf_elements choices = {0};
    for (int bits = 1; bits <= 64; bits++) {
        bool power = (bits & (bits - 1)) == 0;
        if (power || (any_width && (every_width || bits == 3 || bits == 13 || bits == 33)))
            offer(&choices, classes, MF_INT(bits));
        if (power && bits > 1)
            offer(&choices, classes, MF_UINT(bits));
    }
    offer(&choices, classes, MF_INDEX);
    for (int i = 0; i < MF_COUNT(formats); i++)
        offer(&choices, classes, mf_float_element(formats[i]));
    offer(&choices, classes, mf_as_kind(MF_F32, MF_KIND_COMPLEX));
    offer(&choices, classes, mf_as_kind(MF_F64, MF_KIND_COMPLEX));
    return choices;
}

void mf_find_typings(const mf_registry *registry, const mf_rule_case *rule, mf_typings *typings) {
    groups all;
    mf_classes classes[MF_MOST_NODES];
    int variable_of_leader[MF_MOST_NODES], open = 0;
    constrain(registry, rule, &all);
    *typings = (mf_typings){.count = 1};
    MF_EACH (i, rule->match) {
        all.classes[leader(&all, i)] &= all.classes[i];
        all.free[leader(&all, i)] |= all.free[i];
        const mf_expr *type = rule->match.items[i]->type.expr;
        if (type && type->form == MF_EXPR_LITERAL)
            all.classes[leader(&all, i)] &= mf_class_of(type->literal.element);
    }
    MF_EACH (i, rule->match) {
        variable_of_leader[i] = leader(&all, i) == i && all.free[i] ? typings->variables : -1;
        if (variable_of_leader[i] >= 0) {
            classes[typings->variables++] = all.classes[i];
            open += (all.classes[i] & MF_INTS) != 0;
        }
    }
    for (int i = 0; i < MF_MOST_NODES; i++)
        typings->variable_of[i] = i < rule->match.count ? variable_of_leader[leader(&all, i)] : -1;
    typings->complete = open <= 1;
    for (int v = 0; v < typings->variables; v++) {
        typings->choices[v] = elements_in(
            classes[v], !rule->match.items[0]->kind->dialect->tensors_only, typings->complete);
        typings->count = mf_size_multiply(typings->count, typings->choices[v].count);
    }
}

void mf_typings_free(mf_typings *typings) {
    for (int v = 0; v < typings->variables; v++)
        free(typings->choices[v].items);
    *typings = (mf_typings){0};
}

void mf_nth_typing(const mf_typings *typings, int64_t number, mf_element elements[MF_MOST_NODES]) {
    mf_element chosen[MF_MOST_NODES] = {0};
    for (int v = 0; v < typings->variables; number /= typings->choices[v++].count)
        chosen[v] = typings->choices[v].items[number % typings->choices[v].count];
    for (int i = 0; i < MF_MOST_NODES; i++)
        elements[i] = typings->variable_of[i] < 0 ? MF_I1 : chosen[typings->variable_of[i]];
}
