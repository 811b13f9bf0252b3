/* Runs a graph. Only what its results depend on runs. Each node belongs to one frame, and a frame
 * runs as a loop over its nodes, in which each frame inside it is one step. A node with a dead
 * input is dead, but for a Merge, which needs one live input, and a ControlTrigger. */
#include "dialect/tf/executor/executor.h"

typedef struct node node;
typedef MF_ARRAY(node *) nodes;

enum { ALL_LIVE = -1, DEAD = -2 };

/* An op, or without one a frame. */
struct node {
    const mf_op *op;
    node *frame;  /* that it runs in */
    node *target; /* the frame that its results are in */
    mf_values inputs;
    nodes waiters;
    int awaited;
    int live;        /* the one result that is, beside its control; or ALL_LIVE or DEAD */
    mf_tensor *next; /* a Source's value for the next trip */
    /* A frame's: */
    nodes steps, enters;
    mf_map inner; /* by name */
};

typedef struct {
    mf_frame *frame;
    const mf_op *graph;
    mf_arena arena;
    mf_map by_op;
    nodes all;
    node root;
} run;

static node *node_of(const run *work, const mf_op *op) {
    return mf_map_get(&work->by_op, (mf_span){(const char *)&op, sizeof op});
}

static node *add_node(run *work, const mf_op *op, node *frame) {
    node *added = MF_NEW(&work->arena, node);
    *added = (node){op, frame, frame, .live = DEAD};
    if (op)
        *mf_map_slot(&work->arena, &work->by_op, (mf_span){(const char *)&added->op, sizeof op}) =
            added;
    mf_push_in(&work->arena, &work->all, added);
    return added;
}

/* A Source has no inputs, and is in the frame of the Merge that it feeds. */
static mf_status place(run *work, node *here) {
    const mf_op *op = here->op;
    mf_node_role role = mf_role_of(op);
    MF_EACH (i, here->inputs) {
        node *theirs = node_of(work, here->inputs.items[i]->op)->target;
        if (theirs && here->frame && theirs != here->frame)
            return mf_fail_at(work->frame->error, MF_INVALID, op, "has inputs from two frames");
        here->frame = theirs ? theirs : here->frame;
    }
    here->target = here->frame = here->frame || role == MF_NODE_SOURCE ? here->frame : &work->root;
    MF_EACH (i, here->inputs) {
        node *input = node_of(work, here->inputs.items[i]->op);
        input->target = input->target ? input->target : (input->frame = here->frame);
    }
    bool outermost = here->frame == &work->root;
    if (role == MF_NODE_FETCH ? !outermost
                              : outermost && (role == MF_NODE_EXIT || role == MF_NODE_SINK))
        return mf_fail_at(work->frame->error, MF_INVALID, op, "is in the wrong frame");
    if (role == MF_NODE_EXIT)
        here->target = here->frame->frame;
    if (role == MF_NODE_ENTER) {
        void **slot =
            mf_map_slot(&work->arena, &here->frame->inner, mf_attr_of(op, "frame_name")->text);
        here->target = *slot = *slot ? *slot : add_node(work, NULL, here->frame);
        mf_push_in(&work->arena, &here->target->enters, here);
    }
    return MF_OK;
}

static void await(run *work, node *waiter, node *awaited) {
    mf_push_in(&work->arena, &awaited->waiters, waiter);
    waiter->awaited++;
}

static mf_status add_nodes(run *work) {
    bool *needed = mf_needed_nodes(work->graph);
    mf_values inputs = {0};
    mf_status status = MF_OK;
    for (const mf_op *op = mf_body(work->graph, 0)->first; op && status == MF_OK; op = op->next) {
        if (!mf_is_needed(needed, op))
            continue;
        node *here = add_node(work, op, NULL);
        inputs.count = 0;
        mf_node_inputs(op, &inputs);
        MF_EACH (i, inputs)
            mf_push_in(&work->arena, &here->inputs, inputs.items[i]);
        status = place(work, here);
    }
    free(inputs.items);
    free(needed);
    return status;
}

/* A frame waits for all its Enters, and what its Exits feed waits for the frame. Otherwise nodes
 * run in the order of the text. */
static mf_status order_nodes(run *work) {
    nodes ready = {0};
    MF_EACH (i, work->all) {
        node *here = work->all.items[i];
        MF_EACH (k, here->enters)
            await(work, here, here->enters.items[k]);
        MF_EACH (k, here->inputs) {
            node *input = node_of(work, here->inputs.items[k]->op);
            if (mf_role_of(input->op) != MF_NODE_ENTER)
                await(work, here, mf_role_of(input->op) == MF_NODE_EXIT ? input->frame : input);
        }
        here->awaited++; /* for its turn */
    }
    for (int turn = 0, done = 0; turn < work->all.count; turn++) {
        if (--work->all.items[turn]->awaited == 0)
            mf_push_in(&work->arena, &ready, work->all.items[turn]);
        for (; done < ready.count; done++) {
            node *here = ready.items[done];
            mf_push_in(&work->arena, &(here->frame ? here->frame : &work->root)->steps, here);
            MF_EACH (k, here->waiters)
                if (--here->waiters.items[k]->awaited == 0)
                    mf_push_in(&work->arena, &ready, here->waiters.items[k]);
        }
    }
    return ready.count == work->all.count
               ? MF_OK
               : mf_fail_at(work->frame->error, MF_UNSUPPORTED, work->graph,
                            "is unsupported: a frame is entered by what comes out of it");
}

static bool is_live(const run *work, const mf_value *value) {
    const node *giver = value->op ? node_of(work, value->op) : NULL;
    return !giver || giver->live == ALL_LIVE ||
           (giver->live != DEAD && (giver->live == value->index || mf_is_control(value->type)));
}

static mf_status pass_on(run *work, node *here, int result, int operand) {
    return mf_bind(work->frame, mf_result(here->op, result),
                   mf_retain(mf_operand(work->frame, here->op, operand)));
}

static mf_status run_island(run *work, node *here) {
    mf_tensors values = {0};
    mf_status status = mf_run_region(work->frame, here->op->regions.items[0], &values);
    for (int i = 0; i < values.count && status == MF_OK; i++)
        status = mf_bind(work->frame, mf_result(here->op, i), mf_retain(values.items[i]));
    mf_tensors_free(&values);
    return status;
}

static mf_status run_switch(run *work, node *here) {
    const mf_tensor *selector = mf_operand(work->frame, here->op, 1);
    int last = here->op->results.count - 2;
    mf_scalar chosen;
    if (selector->count != 1 || !mf_is_integer(selector->element))
        return mf_fail_at(work->frame->error, MF_UNDEFINED, here->op,
                          "needs one integer to switch on");
    MF_TRY(mf_decide(work->frame, here->op, selector, "a condition", &chosen));
    here->live = chosen.i >= 0 && chosen.i < last ? (int)chosen.i : last;
    return pass_on(work, here, here->live, 0);
}

static mf_status run_merge(run *work, node *here) {
    int chosen = -1;
    for (int i = 0; i < mf_count_data_operands(here->op); i++) {
        if (!is_live(work, mf_operand_value(here->op, i)))
            continue;
        /* A variant, which is run without an envelope, is wrong if it has come to this. */
        if (chosen >= 0)
            return mf_fail_at(work->frame->error,
                              work->frame->options.latitude == MF_NOMINAL ? MF_UNDEFINED
                                                                          : MF_UNDECIDED,
                              here->op, "may take either of two live inputs");
        chosen = i;
    }
    here->live = chosen < 0 ? DEAD : ALL_LIVE;
    if (chosen < 0)
        return MF_OK;
    MF_TRY(pass_on(work, here, 0, chosen));
    return mf_bind(work->frame, mf_result(here->op, 1),
                   mf_tensor_filled(MF_I32, MF_SCALAR_SHAPE, (mf_scalar){.i = chosen}));
}

static mf_status run_node(run *work, node *here, bool *goes_on) {
    mf_node_role role = mf_role_of(here->op);
    bool live = true;
    if (role == MF_NODE_SOURCE || role == MF_NODE_FETCH)
        return MF_OK;
    MF_TRY(mf_count_step(work->frame, here->op));
    if (role == MF_NODE_MERGE)
        return run_merge(work, here);
    for (int i = role == MF_NODE_SINK; i < here->inputs.count && role != MF_NODE_TRIGGER; i++)
        live &= is_live(work, here->inputs.items[i]);
    /* An Exit keeps what it was given in any trip. */
    here->live = live ? ALL_LIVE : role == MF_NODE_EXIT ? here->live : DEAD;
    if (!live || role == MF_NODE_TRIGGER)
        return MF_OK;
    if (role == MF_NODE_SINK) {
        node_of(work, mf_operand_value(here->op, 0)->op)->next =
            mf_retain(mf_operand(work->frame, here->op, 1));
        *goes_on = true;
        return MF_OK;
    }
    return role == MF_NODE_ISLAND                               ? run_island(work, here)
           : role == MF_NODE_SWITCH || role == MF_NODE_SWITCH_N ? run_switch(work, here)
                                                                : pass_on(work, here, 0, 0);
}

static mf_status begin_next_trip(run *work, node *frame) {
    MF_EACH (i, frame->enters)
        if (!mf_int_of(frame->enters.items[i]->op, "is_constant"))
            frame->enters.items[i]->live = DEAD;
    MF_EACH (i, frame->steps) {
        node *source = frame->steps.items[i];
        mf_tensor *value = source->next;
        source->live = value                                      ? ALL_LIVE
                       : mf_role_of(source->op) == MF_NODE_SOURCE ? DEAD
                                                                  : source->live;
        source->next = NULL;
        if (value)
            MF_TRY(mf_bind(work->frame, mf_result(source->op, 0), value));
    }
    return MF_OK;
}

static mf_status run_frame(run *work, node *frame, int depth) {
    if (depth > work->frame->options.limits->of[MF_LIMIT_NESTING])
        return mf_exceeded(work->frame->options.limits, MF_LIMIT_NESTING, "the depth of frames",
                           work->graph->location, work->frame->error);
    MF_EACH (i, frame->steps)
        frame->steps.items[i]->live = DEAD;
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        MF_EACH (i, frame->steps) {
            node *step = frame->steps.items[i];
            MF_TRY(step->op ? run_node(work, step, &goes_on) : run_frame(work, step, depth + 1));
        }
        if (goes_on)
            MF_TRY(begin_next_trip(work, frame));
    }
    return MF_OK;
}

static mf_status run_graph(run *work, mf_tensors *results) {
    const mf_op *fetch = mf_body(work->graph, 0)->last;
    MF_TRY(add_nodes(work));
    MF_TRY(order_nodes(work));
    MF_TRY(run_frame(work, &work->root, work->frame->depth));
    MF_EACH (i, work->graph->results) {
        if (!is_live(work, mf_operand_value(fetch, i)))
            return mf_fail_at(work->frame->error, MF_UNDEFINED, fetch,
                              "is given a dead value as operand %d", i);
        mf_push(results, mf_retain(mf_operand(work->frame, fetch, i)));
    }
    return MF_OK;
}

mf_status mf_eval_graph(mf_frame *frame, const mf_op *graph) {
    run work = {frame, graph};
    mf_tensors results = {0};
    mf_status status = run_graph(&work, &results);
    MF_EACH (i, work.all)
        mf_release(work.all.items[i]->next);
    mf_arena_free(&work.arena);
    return mf_finish(frame, graph, status, &results);
}
