#include "format/tflite/plan.h"

#include "ir/function.h"
#include "ir/infer.h"

/* Inlining may multiply them. */
enum { MOST_OPS = 1 << 20 };

/* Which tensor a value is, in the subgraph that last had it. */
typedef struct {
    const mf_tflite_graph *graph;
    int32_t index;
} place;

typedef struct {
    mf_arena *arena;
    mf_tflite_graphs *graphs;
    place *places; /* by value id */
    int depth, ops;
    mf_error *error;
} planner;

static int32_t add_tensor(planner *p, mf_tflite_graph *g, const mf_value *value) {
    mf_push_in(p->arena, &g->tensors, value);
    p->places[value->id] = (place){g, g->tensors.count - 1};
    return g->tensors.count - 1;
}

static bool is_made_anywhere(const mf_value *value) {
    return mf_is_token(value->type) || (value->op && mf_has_trait(value->op, MF_CONSTANT));
}

/* A constant becomes a tensor of each subgraph that uses it. */
static int32_t index_of(planner *p, mf_tflite_graph *g, const mf_value *value) {
    return mf_is_token(value->type)          ? -1
           : p->places[value->id].graph == g ? p->places[value->id].index
                                             : add_tensor(p, g, value);
}

/* What the op's regions use from outside, and so must be passed. */
static mf_values captured_by(planner *p, const mf_op *op) {
    mf_values captured = {0};
    MF_WALK (inner, op) {
        MF_EACH (i, inner->operands) {
            mf_value *value = mf_operand_value(inner, i);
            bool known = is_made_anywhere(value) || mf_is_defined_within(value, op);
            MF_EACH (j, captured)
                known |= captured.items[j] == value;
            if (!known)
                mf_push_in(p->arena, &captured, value);
        }
    }
    return captured;
}

static mf_status plan_ops(planner *p, mf_tflite_graph *g, const mf_op *owner, int region);

static mf_status plan_graph(planner *p, const mf_op *owner, int region, mf_values captured,
                            int *number) {
    mf_tflite_graph *g = MF_NEW(p->arena, mf_tflite_graph);
    *number = p->graphs->count;
    mf_push_in(p->arena, p->graphs, g);
    for (int i = 0;
         owner->regions.items[region]->blocks.count && i < mf_body(owner, region)->arguments.count;
         i++)
        mf_push_in(p->arena, &g->inputs,
                   add_tensor(p, g, mf_body(owner, region)->arguments.items[i]));
    MF_EACH (i, captured)
        mf_push_in(p->arena, &g->inputs, add_tensor(p, g, captured.items[i]));
    MF_TRY(plan_ops(p, g, owner, region));
    const mf_op *exit = mf_body(owner, region)->last;
    MF_EACH (i, exit->operands)
        mf_push_in(p->arena, &g->outputs, index_of(p, g, mf_operand_value(exit, i)));
    for (int i = 0; owner->def->flow.kind == MF_FLOW_LOOP && region == 1 && i < captured.count; i++)
        mf_push_in(p->arena, &g->outputs, index_of(p, g, captured.items[i]));
    return MF_OK;
}

/* A loop carries what it captures. */
static mf_status plan_regions(planner *p, mf_tflite_graph *g, mf_tflite_node *node) {
    mf_values captured = captured_by(p, node->op);
    int first = node->inputs.count;
    MF_EACH (i, captured)
        mf_push_in(p->arena, &node->inputs, index_of(p, g, captured.items[i]));
    for (int i = 0; i < 2; i++)
        MF_TRY(plan_graph(p, node->op, i, captured, &node->subgraphs[i]));
    MF_EACH (i, captured) {
        if (node->op->def->flow.kind == MF_FLOW_LOOP)
            mf_push_in(p->arena, &node->outputs, add_tensor(p, g, captured.items[i]));
        p->places[captured.items[i]->id] = (place){g, node->inputs.items[first + i]};
    }
    return MF_OK;
}

static mf_status plan_call(planner *p, mf_tflite_graph *g, const mf_op *call) {
    const mf_op *callee = mf_callee(call);
    for (int i = 0; mf_has_body(callee) && i < call->operands.count; i++) {
        int32_t index = index_of(p, g, mf_operand_value(call, i));
        p->places[mf_body(callee, 0)->arguments.items[i]->id] = (place){g, index};
    }
    MF_TRY(plan_ops(p, g, callee, 0));
    MF_EACH (i, call->results) {
        int32_t index = index_of(p, g, mf_operand_value(mf_body(callee, 0)->last, i));
        p->places[mf_result(call, i)->id] = (place){g, index};
    }
    return MF_OK;
}

static mf_status plan_op(planner *p, mf_tflite_graph *g, const mf_op *op) {
    if (++p->ops > MOST_OPS)
        return mf_fail_at(p->error, MF_UNSUPPORTED, op, "is past the %d ops that a model may have",
                          MOST_OPS);
    if (mf_has_trait(op, MF_CONSTANT) || mf_is_named(op, "tfl.no_value"))
        return MF_OK;
    if (op->kind == op->module->registry->call)
        return plan_call(p, g, op);
    mf_tflite_node node = {op, mf_tflite_code_of(op)};
    if (node.code < 0)
        return mf_fail_at(p->error, MF_UNSUPPORTED, op,
                          "is no builtin operator of a .tflite file that misfold knows");
    MF_EACH (i, op->operands)
        mf_push_in(p->arena, &node.inputs, index_of(p, g, mf_operand_value(op, i)));
    MF_EACH (i, op->results)
        mf_push_in(p->arena, &node.outputs, add_tensor(p, g, mf_result(op, i)));
    if (op->regions.count)
        MF_TRY(plan_regions(p, g, &node));
    if (mf_is_named(op, "tfl.call_once")) {
        const mf_op *function =
            mf_find_symbol(op, mf_attr_of(op, "session_init_function")->text.start);
        if (!function || !mf_has_trait(function, MF_FUNCTION))
            return mf_fail_at(p->error, MF_UNSUPPORTED, op,
                              "names a function that the module lacks");
        MF_TRY(plan_graph(p, function, 0, (mf_values){0}, node.subgraphs));
    }
    mf_push_in(p->arena, &g->nodes, node);
    return MF_OK;
}

static mf_status plan_ops(planner *p, mf_tflite_graph *g, const mf_op *owner, int region) {
    if (owner->regions.items[region]->blocks.count != 1 || ++p->depth > MF_TFLITE_DEEPEST)
        return mf_fail_at(p->error, MF_UNSUPPORTED, owner,
                          "cannot be a subgraph: it must have one block, and not run itself");
    for (const mf_op *op = mf_body(owner, region)->first; op->next; op = op->next)
        MF_TRY(plan_op(p, g, op));
    p->depth--;
    return MF_OK;
}

mf_status mf_plan_tflite(const mf_op *function, mf_arena *arena, mf_tflite_graphs *graphs,
                         mf_error *error) {
    planner p = {arena, graphs,
                 mf_arena_alloc(arena, (size_t)function->module->value_count * sizeof(place)),
                 .error = error};
    return plan_graph(&p, function, 0, (mf_values){0}, &(int){0});
}
