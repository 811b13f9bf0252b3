/* Passes that show the side-effect analysis, and that put it to the test. */
#include "dialect/tf/executor/executor.h"
#include "dialect/tf/passes/effects.h"

typedef struct {
    mf_pass_run *run;
    mf_tf_effects effects;
    int next_id;
} reporter;

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void remark(const reporter *r, const mf_op *op, const char *label, mf_tf_places places,
                   const int *ids) {
    mf_buffer text = {0};
    if (places.count)
        qsort(places.items, (size_t)places.count, sizeof(int), compare_ints);
    MF_EACH (i, places)
        mf_appendf(&text, "%s%d", i ? "," : "", ids[places.items[i]]);
    mf_emit(r->run->diagnostics, MF_REMARK, op->location, "%s: {%s}", label, mf_buffer_text(&text));
    mf_buffer_free(&text);
}

static int report_op(reporter *r, const mf_op *op);

/* An island's yield and a graph's fetch wait for the sinks, and a function's return lists them. */
static void report_block(reporter *r, const mf_block *block) {
    mf_arena *arena = &r->effects.arena;
    mf_tf_turns turns = mf_tf_order_block(&r->effects, block);
    int *ids = mf_arena_alloc(arena, ((size_t)turns.count + 1) * sizeof *ids);
    mf_tf_places sinks = {0};
    MF_EACH (i, turns) {
        ids[i] = report_op(r, turns.items[i].op);
        if (mf_tf_is_sink(&turns.items[i]))
            mf_push_in(arena, &sinks, i);
    }
    for (int i = 0; i < sinks.count && mf_role_of(block->last); i++) {
        mf_push_in(arena, &turns.items[sinks.items[i]].successors, turns.count - 1);
        mf_push_in(arena, &turns.items[turns.count - 1].predecessors, sinks.items[i]);
    }
    MF_EACH (i, turns) {
        const mf_tf_turn *turn = &turns.items[i];
        if (turn->predecessors.count)
            remark(r, turn->op, "Predecessors", turn->predecessors, ids);
        if (turn->successors.count)
            remark(r, turn->op, "Successors", turn->successors, ids);
        if (turn->op->kind == turn->op->module->registry->function_return)
            remark(r, turn->op, "Sinks", sinks, ids);
    }
}

/* An op is numbered after those inside it. */
static int report_op(reporter *r, const mf_op *op) {
    MF_EACH (i, op->regions)
        MF_EACH (j, op->regions.items[i]->blocks)
            report_block(r, op->regions.items[i]->blocks.items[j]);
    mf_emit(r->run->diagnostics, MF_REMARK, op->location, "ID: %d", r->next_id);
    return r->next_id++;
}

static mf_status run_show(mf_pass_run *run) {
    reporter r = {run};
    mf_tf_analyse_effects(&r.effects, run->module);
    MF_WALK (op, run->module->root) {
        r.next_id = 0;
        if (mf_has_trait(op, MF_FUNCTION))
            report_op(&r, op);
    }
    mf_arena_free(&r.effects.arena);
    return MF_OK;
}

typedef struct {
    mf_tf_effects effects;
    mf_choices choices;
    int *places;  /* by value id: of the op that gives it, in its block */
    bool forgets; /* an edge is still to be dropped */
} shuffler;

/* In a graph, only the edges that it has order its nodes, and in TFRT only its chains. */
static void choose_edges(shuffler *s, const mf_block *block, mf_tf_turns turns) {
    mf_arena *arena = &s->effects.arena;
    mf_values inputs = {0};
    MF_EACH (i, turns) {
        mf_tf_turn *turn = &turns.items[i];
        turn->successors.count = 0;
        if (mf_tf_is_graph(block->region->op) || mf_is_named(block->last, "tfrt.return"))
            turn->predecessors.count = 0;
        if (s->forgets && turn->predecessors.count && mf_chance(&s->choices, 50)) {
            turn->predecessors.count--;
            s->forgets = false;
        }
        inputs.count = 0;
        mf_node_inputs(turn->op, &inputs);
        MF_EACH (k, inputs)
            mf_push_in(arena, &turn->predecessors, s->places[inputs.items[k]->id]);
        MF_EACH (k, turn->predecessors) {
            mf_tf_places *successors = &turns.items[turn->predecessors.items[k]].successors;
            mf_push_in(arena, successors, i);
        }
        MF_EACH (k, turn->op->results)
            s->places[mf_result(turn->op, k)->id] = i;
    }
    free(inputs.items);
}

static bool shuffle_block(shuffler *s, const mf_block *block) {
    mf_tf_turns turns = mf_tf_order_block(&s->effects, block);
    mf_tf_places ready = {0};
    bool changed = false;
    choose_edges(s, block, turns);
    int last = turns.count - 1;
    for (int i = 0; i < last; i++)
        if (!turns.items[i].predecessors.count)
            mf_push(&ready, i);
    for (int done = 0; ready.count; done++) {
        int *chosen = &ready.items[mf_choose(&s->choices, ready.count)];
        const mf_tf_turn *turn = &turns.items[*chosen];
        changed |= *chosen != done;
        *chosen = ready.items[--ready.count];
        mf_move_before(turn->op, turns.items[last].op);
        MF_EACH (k, turn->successors) {
            int next = turn->successors.items[k];
            if (--turns.items[next].predecessors.count == 0 && next != last)
                mf_push(&ready, next);
        }
    }
    free(ready.items);
    return changed;
}

/* Nothing is known of the order within an op that has no row. */
static bool has_ordered_regions(const mf_op *op) {
    return op->kind && op->regions.count && !mf_has_trait(op, MF_SYMBOL_TABLE);
}

static mf_status run_shuffle(mf_pass_run *run) {
    const char *seed = strstr(run->options, "seed=");
    shuffler s = {
        .choices = mf_choices_from_seed(seed ? strtoull(seed + strlen("seed="), NULL, 10) : 0, 0),
        .places = mf_alloc((size_t)run->module->value_count + 1, sizeof(int)),
        .forgets = strstr(run->options, "drop-edge") != NULL};
    mf_tf_analyse_effects(&s.effects, run->module);
    mf_ops holders = mf_tf_collect(run->module, has_ordered_regions);
    MF_EACH (i, holders)
        MF_EACH (j, holders.items[i]->regions)
            MF_EACH (k, holders.items[i]->regions.items[j]->blocks)
                run->changed |=
                    shuffle_block(&s, holders.items[i]->regions.items[j]->blocks.items[k]);
    mf_arena_free(&s.effects.arena);
    free(s.places);
    return MF_OK;
}

const mf_pass mf_tf_show_effects_pass = {"tf-test-side-effect-analysis",
                                         "Prints the side-effect analysis as remarks", run_show};
const mf_pass mf_tf_shuffle_pass = {
    "tf-shuffle", "Puts ops in a random order that the side-effect analysis permits", run_shuffle};
