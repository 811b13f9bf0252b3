/* Lowers loops and branches to Switch and Merge. Each arm has a pivot: a control that is live just
 * when the arm runs, and that all its nodes wait for. Ops with effects wait for each other. */
#include "dialect/all.h"
#include "dialect/tf/executor/executor.h"
#include "dialect/tf/passes/passes.h"
#include "ir/clone.h"

typedef struct scope {
    struct scope *outer;
    mf_op *fetch; /* new nodes go in front of it */
    mf_mapping values;
    mf_value *pivot, *last_effect; /* controls, or NULL */
    /* How a value gets in from outside: */
    const mf_op *through; /* a branch or a loop; NULL if it is simply there */
    mf_value *selector;
    int arm;
    const char *frame;
} scope;

static void await(mf_op *node, mf_value *control) {
    if (control)
        mf_add_operand(node, control);
}

static mf_op *add_node(const scope *at, const char *name, mf_value *const *operands, int count,
                       const mf_type *type, int results) {
    mf_op *node = mf_insert_new(at->fetch, name, NULL, operands, count);
    for (int i = 0; i < results; i++)
        mf_add_result(node, type);
    if (mf_role_of(node) == MF_NODE_MERGE)
        mf_add_result(node, mf_tensor_type(&node->module->arena, MF_I32, MF_SCALAR_SHAPE));
    if (mf_role_of(node) == MF_NODE_SOURCE)
        mf_add_result(node, mf_bare_type(&node->module->arena, &mf_next_token_type));
    if (results)
        mf_tf_add_control(node);
    return node;
}

static mf_op *add_island(const scope *at, mf_op *op) {
    mf_op *island = mf_tf_wrap(op, at->fetch);
    await(island, at->pivot);
    return island;
}

/* An island that applies an op to one value. */
static mf_op *add_unary(const scope *at, const char *name, mf_value *value, const mf_type *type) {
    mf_op *op = mf_insert_new(at->fetch, name, type, &value, 1);
    mf_detach(op);
    return add_island(at, op);
}

static mf_op *add_switch(const scope *at, const mf_op *branch, mf_value *value,
                         mf_value *selector) {
    bool many = mf_tf_control_of(branch) == MF_TF_CASE;
    mf_op *node = add_node(at, many ? "tf_executor._SwitchN" : "tf_executor.Switch",
                           (mf_value *[]){value, selector}, 2, value->type, branch->regions.count);
    if (many)
        mf_set_int(node, "num_outs", branch->regions.count);
    await(node, at->pivot);
    return node;
}

static mf_op *add_enter(const scope *at, mf_value *value, const char *frame, bool constant) {
    mf_op *node = add_node(at, "tf_executor.Enter", &value, 1, value->type, 1);
    mf_set_text(node, "frame_name", frame);
    mf_set_int(node, "is_constant", constant);
    await(node, at->pivot);
    return node;
}

/* A Switch gives false first, and a branch has true first. */
static mf_value *way_of(const mf_op *node, int arm) {
    return mf_result(node, mf_role_of(node) == MF_NODE_SWITCH ? !arm : arm);
}

/* The node's value that stands for one of the function's. */
static mf_value *fetch_value(scope *at, mf_value *value) {
    mf_value *known = mf_mapped(&at->values, value);
    if (known != value || !at->outer)
        return known;
    known = fetch_value(at->outer, value);
    if (at->through)
        known = at->frame
                    ? mf_result(add_enter(at->outer, known, at->frame, true), 0)
                    : way_of(add_switch(at->outer, at->through, known, at->selector), at->arm);
    mf_map_value(&at->values, value, known);
    return known;
}

static mf_value *fetch_as(scope *at, mf_value *value, const mf_type *type, const char *by) {
    value = fetch_value(at, value);
    return mf_types_equal(value->type, type) ? value : mf_result(add_unary(at, by, value, type), 0);
}

static mf_value *fetch_condition(scope *at, mf_value *value) {
    return fetch_as(at, value, mf_tensor_type(&at->fetch->module->arena, MF_I1, MF_SCALAR_SHAPE),
                    "tf.ToBool");
}

/* The value, once the scope's effects are done, and dead if the scope does not run. */
static mf_value *hand_over(const scope *at, mf_value *value) {
    mf_op *island = add_unary(at, "tf.Identity", value, value->type);
    await(island, at->last_effect);
    return mf_result(island, 0);
}

static void lower_block(scope *at, const mf_block *block);

/* One more value than its results passes through a branch, to say when its effects are done. */
static void lower_branch(scope *at, const mf_op *op) {
    mf_value *selector = mf_tf_control_of(op) == MF_TF_IF
                             ? fetch_condition(at, mf_operand_value(op, 0))
                             : fetch_value(at, mf_operand_value(op, 0));
    mf_op *pivots = add_switch(at, op, selector, selector);
    await(pivots, at->last_effect);
    int arms = op->regions.count, count = op->results.count;
    mf_value **given = mf_alloc((size_t)arms * ((size_t)count + 1), sizeof(mf_value *));
    for (int arm = 0; arm < arms; arm++) {
        scope inner = {at, at->fetch, .through = op, .selector = selector, .arm = arm};
        mf_op *pivot = add_unary(at, "tf.Identity", way_of(pivots, arm), selector->type);
        inner.pivot = mf_tf_last_result(pivot);
        lower_block(&inner, mf_body(op, arm));
        for (int i = 0; i <= count; i++)
            given[i * arms + arm] = hand_over(
                &inner, i < count ? fetch_value(&inner, mf_operand_value(mf_body(op, arm)->last, i))
                                  : mf_result(pivot, 0));
        mf_mapping_free(&inner.values);
    }
    for (int i = 0; i < count; i++)
        mf_map_value(&at->values, mf_result(op, i),
                     mf_result(add_node(at, "tf_executor.Merge", given + (ptrdiff_t)i * arms, arms,
                                        mf_result_type(op, i), 1),
                               0));
    if (mf_tf_is_stateful(op))
        at->last_effect = mf_tf_last_result(add_node(
            at, "tf_executor.Merge", given + (ptrdiff_t)count * arms, arms, selector->type, 1));
    free(given);
}

static mf_value *add_token(const scope *at) {
    mf_module *module = at->fetch->module;
    mf_tensor *zero = mf_tensor_new(MF_I32, MF_SCALAR_SHAPE);
    mf_op *island = add_island(
        at, mf_constant_new(module, &mf_tf_dialect,
                            mf_tensor_type(&module->arena, MF_I32, MF_SCALAR_SHAPE), zero));
    mf_release(zero);
    await(island, at->last_effect);
    return mf_result(island, 0);
}

/* Likewise a token goes round a loop, after its other values, and gives each trip its pivots. */
static void lower_loop(scope *at, const mf_op *op) {
    mf_arena *arena = &op->module->arena;
    const mf_block *test = mf_body(op, 0), *body = mf_body(op, 1);
    int count = op->results.count;
    char *frame = mf_format("while_%d", mf_value_new(op->module, NULL)->id);
    scope trip = {at, at->fetch, .through = op, .frame = frame}, inner = {&trip, at->fetch};
    mf_ops merges = {0}, switches = {0};
    for (int i = 0; i <= count; i++) {
        mf_value *first = i < count ? fetch_value(at, mf_operand_value(op, i)) : add_token(at);
        const mf_type *type = i < count ? test->arguments.items[i]->type : first->type;
        first = mf_result(add_enter(at, first, frame, false), 0);
        mf_value *next =
            mf_result(add_node(at, "tf_executor.NextIteration.Source", NULL, 0, type, 1), 0);
        mf_push_in(arena, &merges,
                   add_node(at, "tf_executor.Merge", (mf_value *[]){first, next}, 2, type, 1));
        if (i < count)
            mf_map_value(&trip.values, test->arguments.items[i], mf_result(merges.items[i], 0));
    }
    trip.pivot = mf_tf_last_result(merges.items[count]);
    lower_block(&trip, test);
    mf_value *holds = hand_over(&trip, fetch_condition(&trip, mf_operand_value(test->last, 0)));
    holds = mf_result(add_node(at, "tf_executor.LoopCond", &holds, 1, holds->type, 1), 0);
    MF_EACH (i, merges) {
        mf_push_in(arena, &switches, add_switch(&trip, op, mf_result(merges.items[i], 0), holds));
        if (i < count) {
            mf_result(switches.items[i], 1)->type = body->arguments.items[i]->type;
            mf_map_value(&inner.values, body->arguments.items[i], mf_result(switches.items[i], 1));
        }
    }
    mf_value *token = mf_result(switches.items[count], 1);
    inner.pivot = mf_tf_last_result(add_unary(&trip, "tf.Identity", token, token->type));
    lower_block(&inner, body);
    MF_EACH (i, merges) {
        mf_value *next = hand_over(
            &inner, i < count ? fetch_value(&inner, mf_operand_value(body->last, i)) : token);
        mf_value *last = mf_result(switches.items[i], 0);
        add_node(at, "tf_executor.NextIteration.Sink",
                 (mf_value *[]){mf_result(mf_operand_value(merges.items[i], 1)->op, 1), next}, 2,
                 NULL, 0);
        mf_op *exit = add_node(at, "tf_executor.Exit", &last, 1,
                               i < count ? mf_result_type(op, i) : last->type, 1);
        if (i < count)
            mf_map_value(&at->values, mf_result(op, i), mf_result(exit, 0));
        else if (mf_tf_is_stateful(op))
            at->last_effect = mf_tf_last_result(exit);
    }
    mf_mapping_free(&inner.values);
    mf_mapping_free(&trip.values);
    free(frame);
}

static void lower_plain(scope *at, const mf_op *op) {
    mf_values inputs = mf_operand_values(op, 0);
    mf_mapping mapping = {0};
    mf_tf_captures(op, &inputs);
    MF_EACH (i, inputs)
        mf_map_value(&mapping, inputs.items[i], fetch_value(at, inputs.items[i]));
    mf_op *island = add_island(at, mf_clone_op(op->module, op, &mapping));
    MF_EACH (i, op->results)
        mf_map_value(&at->values, mf_result(op, i), mf_result(island, i));
    if (mf_has_effects(op) && mf_tf_is_stateful(op)) {
        await(island, at->last_effect);
        at->last_effect = mf_tf_last_result(island);
    }
    mf_mapping_free(&mapping);
}

static void lower_block(scope *at, const mf_block *block) {
    for (const mf_op *op = block->first; op != block->last; op = op->next)
        (!mf_tf_has_region_form(op)            ? lower_plain
         : mf_tf_control_of(op) == MF_TF_WHILE ? lower_loop
                                               : lower_branch)(at, op);
}

static void lower_function(mf_op *function) {
    mf_block *block = mf_body(function, 0);
    mf_op *exit = block->last,
          *graph = mf_op_named(function->module, mf_span_of("tf_executor.graph"));
    graph->location = function->location;
    scope top = {.fetch = mf_tf_add_body(graph, "tf_executor.fetch")};
    lower_block(&top, block);
    MF_EACH (i, exit->operands) {
        mf_add_operand(top.fetch, fetch_value(&top, mf_operand_value(exit, i)));
        mf_set_use(exit->operands.items[i], mf_add_result(graph, mf_operand_type(exit, i)));
    }
    await(top.fetch, top.last_effect);
    while (exit->previous)
        mf_erase(exit->previous);
    mf_insert(block, exit, graph);
    mf_mapping_free(&top.values);
}

static bool has_control_flow(const mf_op *function) {
    if (!mf_tf_is_plain_function(function))
        return false;
    MF_EACH_OP (op, mf_body(function, 0))
        if (mf_tf_has_region_form(op))
            return true;
    return false;
}

static mf_status run_to_switch_merge(mf_pass_run *run) {
    MF_TRY(mf_tf_to_regions_pass.run(run));
    mf_ops functions = mf_tf_collect(run->module, has_control_flow);
    MF_EACH (i, functions)
        lower_function(functions.items[i]);
    run->changed |= functions.count > 0;
    return MF_OK;
}

const mf_pass mf_tf_to_switch_merge_pass = {
    "tf-lower-to-switch-merge",
    "Turns each function with loops or branches into a graph of Switch and Merge",
    run_to_switch_merge};
