/* Gives each value the type of its fact, and casts it back for users that need the old one. */
#include "dialect/tf/executor/executor.h"
#include "dialect/tf/shapes/shapes.h"

/* Each round can narrow what a list or a NextIteration holds, which the next one carries on. */
enum { MOST_ROUNDS = 10 };

static bool has_flexible_use(const mf_value *value) {
    MF_EACH_USE (use, value)
        if (mf_tf_is_flexible(use))
            return true;
    return false;
}

bool mf_tf_is_flexible(const mf_use *use) {
    const mf_op *user = use->user;
    mf_node_role role = mf_role_of(user);
    /* An island that only casts is there for its users. */
    if (role == MF_NODE_YIELD && mf_is_named(use->value->op, "tf.Cast") &&
        user->block->first == use->value->op && user->operands.count == 1)
        return has_flexible_use(mf_result(mf_parent(user), 0));
    /* Upstream's syntax for these two has no place for the type of their operand. */
    return role ? role != MF_NODE_SWITCH_N && role != MF_NODE_EXIT
                : mf_starts_with(user->name, "tf.") || mf_starts_with(user->name, "tf_device.");
}

const mf_op *mf_tf_only_return(const mf_op *function) {
    const mf_region *body = function->regions.items[0];
    const mf_op *exit = NULL;
    int exits = 0;
    MF_EACH (i, body->blocks)
        if (!body->blocks.items[i]->last->successors.count && exits++ == 0)
            exit = body->blocks.items[i]->last;
    return exits == 1 && exit->kind == function->module->registry->function_return ? exit : NULL;
}

typedef struct {
    mf_tf_shapes *shapes;
    int count;
    const mf_type **old_types; /* by value id; NULL for one that has not changed */
    mf_value **cast_back;
    bool changed;
} applier;

static void retype(applier *a, mf_value *value) {
    const mf_type *type = mf_tf_fact_of(a->shapes, value)->type;
    if (!type || mf_types_equal(type, value->type) ||
        (mf_is_named(value->op, "tf.Cast") && value->uses && !has_flexible_use(value)))
        return;
    a->old_types[value->id] = value->type;
    value->type = type;
    a->changed = true;
}

/* Right after where it is made. */
static mf_value *cast_back(applier *a, mf_value *value) {
    if (a->cast_back[value->id])
        return a->cast_back[value->id];
    mf_op *next = value->op ? value->op->next : value->block->first;
    mf_value *cast = mf_tf_cast(next, value, a->old_types[value->id]);
    if (mf_tf_is_graph(mf_parent(next))) {
        mf_detach(cast->op);
        cast = mf_result(mf_tf_wrap(cast->op, next), 0);
    }
    return a->cast_back[value->id] = cast;
}

static bool is_cast(const mf_op *op) {
    return mf_is_named(op, "tf.Cast") || mf_is_named(op, "tensor.cast");
}

/* A cast that only forgets is passed by. One that converts is made again, with its new type. */
static void refine_returned(applier *a, mf_use *use, const mf_type *type) {
    mf_value *value = use->value;
    mf_op *cast = is_cast(value->op) ? value->op : NULL;
    if (cast && mf_types_equal(mf_operand_type(cast, 0), type)) {
        mf_set_use(use, mf_operand_value(cast, 0));
    } else if (cast && !mf_types_equal(value->type, type)) {
        mf_op *copy =
            mf_insert_new(use->user, cast->name, type, mf_operand_values(cast, 0).items, 1);
        copy->attrs = mf_copy_fields(&cast->module->arena, cast->attrs);
        mf_set_use(use, mf_result(copy, 0));
    }
    a->changed |= use->value != value;
    if (cast && !value->uses)
        mf_erase(cast);
}

static void repair_operands(applier *a, mf_op *op) {
    const mf_op *parent = mf_parent(op),
                *callee = op->kind == op->module->registry->call ? mf_callee(op) : NULL;
    bool returns = !op->next && mf_has_trait(parent, MF_FUNCTION) &&
                   mf_tf_only_return(parent) == op && !mf_tf_is_frozen(a->shapes, parent);
    bool unfit = op->misfit || *MF_TF_ENTRY(&a->shapes->arena, &a->shapes->unfit, op, bool);
    MF_EACH (i, op->operands) {
        mf_use *use = op->operands.items[i];
        int id = use->value->id;
        if (returns && id < a->count && a->shapes->facts[id].type)
            refine_returned(a, use, a->shapes->facts[id].type);
        else if (callee && mf_has_body(callee))
            mf_set_use(use,
                       mf_tf_cast(op, use->value, mf_body(callee, 0)->arguments.items[i]->type));
        else if (id < a->count && a->old_types[id] &&
                 (unfit || !(mf_tf_is_flexible(use) || mf_role_of(op) == MF_NODE_YIELD)))
            mf_set_use(use, cast_back(a, use->value));
    }
}

static bool is_any(const mf_op *op) {
    return op->block != NULL;
}

static bool apply_facts(mf_tf_shapes *shapes) {
    size_t count = (size_t)shapes->module->value_count;
    applier a = {shapes, (int)count, mf_alloc(count + 1, sizeof(mf_type *)),
                 mf_alloc(count + 1, sizeof(mf_value *))};
    mf_ops ops = mf_tf_collect(shapes->module, is_any);
    MF_EACH (n, ops) {
        mf_op *op = ops.items[n];
        MF_EACH (i, op->results)
            retype(&a, mf_result(op, i));
        MF_EACH (i, op->regions)
            for (int k = 0;
                 op->regions.items[i]->blocks.count && k < mf_body(op, i)->arguments.count; k++)
                retype(&a, mf_body(op, i)->arguments.items[k]);
    }
    MF_EACH (n, ops)
        if (ops.items[n]->block)
            repair_operands(&a, ops.items[n]);
    MF_EACH (n, ops) {
        mf_op *op = ops.items[n];
        if (!mf_has_trait(op, MF_FUNCTION) || !mf_has_body(op))
            continue;
        mf_types results = mf_signature(op)->results;
        mf_update_signature(op);
        if (!mf_tf_only_return(op))
            mf_set_attr(op, "function_type",
                        mf_type_attr(&op->module->arena,
                                     mf_function_type(&op->module->arena, mf_signature(op)->inputs,
                                                      results)));
    }
    free(a.old_types);
    free(a.cast_back);
    return a.changed;
}

static mf_status run_shape_inference(mf_pass_run *run) {
    bool changed = true;
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
        mf_tf_shapes shapes;
        mf_tf_analyse_shapes(&shapes, run->module, round ? NULL : run->diagnostics);
        changed = apply_facts(&shapes);
        mf_tf_shapes_free(&shapes);
        changed |= round + 1 < MOST_ROUNDS && mf_tf_narrow_handles(run->module);
        run->changed |= changed;
    }
    return MF_OK;
}

const mf_pass mf_tf_shape_inference_pass = {
    "tf-shape-inference", "Infers shapes through calls, loops, branches and resources",
    run_shape_inference};
