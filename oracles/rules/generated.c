/* Tries a rule on programs from the generator, which alone knows how to give an op valid shapes,
 * attributes and regions. It makes the match's ops, producers first. What the match asks for beyond
 * that is then forced on them, and programs that this breaks are dropped. */
#include "eval/edit.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "oracles/rules/program.h"
#include "oracles/run/samples.h"

typedef struct {
    mf_trial *trial;
    mf_gen_options options;
    mf_hints hints;
    mf_datum names[MF_MOST_NAMES];
} bender;

static bool bend_op(bender *b, const mf_node *node, mf_op *op);

/* A constant that is there already suits its op, so it often stays or moves a little. */
static bool bend_to_constant(bender *b, const mf_node *node, mf_use *use) {
    const mf_type *type = use->value->type;
    mf_choices *choices = &b->trial->choices;
    if (!mf_is_plain(type) || mf_is_complex(type->element))
        return false;
    mf_bind_hole(b->names, &node->type, mf_type_term(type));
    mf_datum term;
    mf_scalar value;
    if (!node->number.expr)
        value = mf_chance(choices, 50) ? mf_choose_scalar(choices, type->element, MF_STYLE(SMALL))
                                       : mf_sample(choices, type->element, &b->hints);
    else if (!mf_evaluate(node->number.expr, b->names, &term) ||
             !mf_term_scalar(&term, type->element, &value))
        return false;
    mf_tensor *contents = mf_tensor_filled(type->element, MF_SCALAR_SHAPE, value);
    const mf_attr *own = mf_constant_attr(use->value);
    if (own && !node->number.expr && type->rank == 0 && mf_chance(choices, 60)) {
        mf_release(contents);
        contents = mf_attr_tensor(own);
    }
    mf_bind_hole(b->names, &node->number, mf_scalar_term(type->element, mf_get(contents, 0)));
    mf_op *constant = mf_constant_new(use->user->module, use->user->kind->dialect, type, contents);
    mf_release(contents);
    if (!constant)
        return false;
    mf_insert(use->user->block, use->user, constant);
    mf_set_use(use, mf_result(constant, 0));
    return true;
}

static bool bend_to_op(bender *b, const mf_node *node, mf_use *use) {
    mf_values visible = {0};
    if (!use->value->op || use->value->op->kind != node->kind)
        mf_visible_values(use->user, MF_MOST_NODES, &visible);
    for (int i = visible.count - 1; i >= 0; i--) {
        mf_value *value = visible.items[i];
        if (value->op && value->op->kind == node->kind &&
            mf_types_equal(value->type, use->value->type))
            mf_set_use(use, value);
    }
    free(visible.items);
    mf_bind_hole(b->names, &node->self, mf_value_term(use->value));
    return use->value->op && bend_op(b, node, use->value->op);
}

static bool bend_operand(bender *b, const mf_node *node, mf_use *use) {
    if (node->self.expr) {
        mf_value *same = b->names[node->self.expr->name].value;
        if (!mf_types_equal(same->type, use->value->type) || same->op == use->user)
            return false;
        mf_set_use(use, same);
    }
    mf_bind_hole(b->names, &node->self, mf_value_term(use->value));
    if (node->form == MF_NODE_OP)
        return bend_to_op(b, node, use);
    if (node->form == MF_NODE_CONST && !bend_to_constant(b, node, use))
        return false;
    mf_bind_hole(b->names, &node->self, mf_value_term(use->value));
    return true;
}

/* An op of one result, whose type may then change, can take whatever attributes stay valid. */
static bool bend_attrs(bender *b, const mf_node *node, mf_op *op) {
    mf_error ignored;
    MF_EACH (i, node->attrs) {
        const mf_attr_hole *attr = &node->attrs.items[i];
        mf_datum term = mf_attr_term(op, attr->spec);
        if (attr->hole.expr && !(mf_evaluate(attr->hole.expr, b->names, &term) &&
                                 mf_set_attr_term(op, attr->spec, &term)))
            return false;
        mf_bind_hole(b->names, &attr->hole, term);
    }
    return !node->attrs.count || (op->results.count == 1 ? mf_retype_op(op, &ignored)
                                                         : mf_verify_op(op, &ignored)) == MF_OK;
}

static bool bend_operands(bender *b, const mf_node *node, mf_op *op) {
    for (int i = 0; i < node->operands; i++) {
        const mf_node *child = node->children.items[i];
        if (child->form != MF_NODE_REST &&
            (i >= op->operands.count || !bend_operand(b, child, op->operands.items[i])))
            return false;
    }
    return true;
}

static bool bend_op(bender *b, const mf_node *node, mf_op *op) {
    if (op->kind != node->kind || (node->type.binds && !op->results.count))
        return false;
    if (op->results.count) {
        mf_bind_hole(b->names, &node->self, mf_value_term(mf_result(op, 0)));
        mf_bind_hole(b->names, &node->type, mf_type_term(mf_result_type(op, 0)));
    }
    if ((node->self.binds && !op->results.count) || !bend_attrs(b, node, op) ||
        !bend_operands(b, node, op))
        return false;
    for (int i = node->operands; i < node->children.count; i++) {
        const mf_node *child = node->children.items[i];
        int region = i - node->operands;
        if (child->form == MF_NODE_YIELD &&
            (region >= op->regions.count || op->regions.items[region]->blocks.count != 1 ||
             !bend_operands(b, child, mf_body(op, region)->last)))
            return false;
    }
    return true;
}

static void generate_ops(bender *b, mf_case *test) {
    mf_gen gen;
    mf_gen_start(&gen, test, &b->options, &b->trial->choices);

    gen.config.constant_percent = MF_MIN(gen.config.constant_percent, 30);
    for (int i = b->trial->rule->match.count - 1; i >= 0; i--) {
        const mf_node *node = b->trial->rule->match.items[i];
        if (node->form == MF_NODE_OP && node->kind->def->generate)
            mf_gen_row(&gen, node->kind);
        else if (node->form == MF_NODE_OP)
            mf_gen_steps(&gen, 4);
    }
    mf_gen_end(&gen);
}

/* The last, since one that holds it has been made first. */
static mf_op *find_root(const mf_case *test, const mf_op_kind *kind) {
    mf_op *found = NULL;
    MF_WALK (op, test->module->root)
        if (op->kind == kind && !(found && mf_is_within(op, found)))
            found = op;
    return found;
}

/* The function returns what the root gives, or what the last op does if the root is out of sight.
 */
static mf_op *make_program(bender *b, mf_case *test) {
    mf_error ignored;
    const mf_node *match = b->trial->rule->match.items[0];
    generate_ops(b, test);
    mf_op *root = find_root(test, match->kind), *last = mf_entry_block(test)->last;
    if (!root || !last)
        return NULL;
    mf_finish_function(test->entry, (root->block == last->block ? root : last)->results);
    if (!bend_op(b, match, root))
        return NULL;
    mf_sweep_ops(test->module->root, false);
    mf_remove_unused_inputs(test);
    mf_update_signature(test->entry);
    return mf_is_within(root, test->module->root) && mf_verify(test->module, &ignored) == MF_OK
               ? root
               : NULL;
}

static void try_inputs(bender *b, const mf_case *test, const mf_sides *sides) {
    const mf_recipe recipes[] = {MF_STYLE(DISTINCT), MF_STYLE(SMALL),    MF_WHOLE(0, 1),
                                 MF_STYLE(ORDINARY), MF_STYLE(BOUNDARY), MF_STYLE(EXTREME)};
    const mf_tensors *own = &test->inputs.items[0];
    bool differ = mf_compare_sides(b->trial, sides, own) == MF_SIDES_DIFFER;
    b->trial->report->inputs++;
    for (int r = 0; r < MF_COUNT(recipes) && own->count && !differ; r++) {
        mf_tensors inputs = {0};
        MF_EACH (i, *own)
            mf_push(&inputs, mf_choose_tensor(&b->trial->choices, own->items[i]->element,
                                              own->items[i]->shape, recipes[r]));
        differ = mf_compare_sides(b->trial, sides, &inputs) == MF_SIDES_DIFFER;
        b->trial->report->inputs++;
        mf_tensors_free(&inputs);
    }
}

static const mf_dialect *generating_dialect(const mf_registry *registry, const mf_dialect *wanted) {
    const mf_dialect *found = wanted->gen ? wanted : NULL;
    for (int i = 0; i < registry->dialects.count && !found; i++) {
        const mf_dialect_gen *gen = registry->dialects.items[i]->gen;
        for (const char *const *name = gen ? gen->dialects : NULL; name && *name; name++)
            found = mf_streq(*name, wanted->name) ? registry->dialects.items[i] : found;
    }
    return found;
}

/* It goes on after a counterexample, in the hope of a smaller one. */
void mf_try_generated(mf_trial *trial, int attempts, int enough) {
    const mf_dialect *dialect =
        generating_dialect(trial->registry, trial->rule->match.items[0]->kind->dialect);
    bender *b = mf_alloc(1, sizeof *b);
    b->trial = trial;
    b->options =
        (mf_gen_options){.dialect = dialect, .latitude = MF_STRICT, .habits = MF_SMALL_TENSORS};
    mf_add_rule_hints(&b->hints, trial->rule);
    for (int fired = 0; dialect && attempts > 0 && fired < enough; attempts--) {
        mf_case test = {.module = mf_module_new(trial->registry)};
        test.entry = mf_function_new(test.module, "main", true);
        mf_push(&test.inputs, (mf_tensors){0});
        mf_sides sides = {test.entry};
        mf_op *root = make_program(b, &test);
        if (root && mf_rewrite_sides(trial, &sides, root)) {
            fired++;
            if (mf_verify_sides(trial, &sides))
                try_inputs(b, &test, &sides);
        }
        sides.before = NULL;
        mf_sides_free(&sides);
        mf_case_free(&test);
    }
    free(b);
}
