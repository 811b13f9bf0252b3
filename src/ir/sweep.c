#include "ir/sweep.h"

#include "ir/function.h"
#include "ir/resource.h"

bool mf_is_unused(const mf_op *op) {
    MF_EACH (i, op->results)
        if (mf_result(op, i)->uses)
            return false;
    /* The last op of a block may be a terminator that has no row. */
    return mf_is_counted(op) && (op->kind || op->next) && !mf_symbol_name(op);
}

static bool is_pure(const mf_op *op) {
    return !mf_has_effects(op);
}

static bool has_results(const mf_op *op) {
    return op->results.count > 0;
}

/* Backwards, so that one pass removes a whole chain. */
static bool sweep(mf_op *root, bool (*may_go)(const mf_op *op)) {
    bool changed = false;
    MF_EACH (i, root->regions) {
        for (int j = root->regions.items[i]->blocks.count - 1; j >= 0; j--) {
            for (mf_op *op = root->regions.items[i]->blocks.items[j]->last, *previous; op;
                 op = previous) {
                previous = op->previous;
                if (mf_is_unused(op) && (!may_go || may_go(op))) {
                    mf_erase(op);
                    changed = true;
                } else {
                    changed |= sweep(op, may_go);
                }
            }
        }
    }
    return changed;
}

bool mf_sweep_ops(mf_op *root, bool even_with_effects) {
    return sweep(root, even_with_effects ? NULL : is_pure);
}

bool mf_sweep_values(mf_op *root) {
    return sweep(root, has_results);
}

typedef struct {
    mf_arena arena;
    mf_map reached; /* by name */
    mf_ops pending;
    const mf_module *module;
} reachability;

static void reach_name(void *context, mf_span name) {
    reachability *work = context;
    const char *key = mf_arena_text(&work->arena, name.start, name.length);
    void **slot = mf_map_slot(&work->arena, &work->reached, mf_span_of(key));
    mf_op *symbol = *slot ? NULL : mf_find_symbol(work->module->root, key);
    *slot = work;
    if (symbol)
        mf_push_in(&work->arena, &work->pending, symbol);
}

bool mf_sweep_functions(mf_module *module, const mf_op *entry) {
    reachability work = {.module = module};
    mf_block *top = mf_body(module->root, 0);
    MF_EACH_OP (op, top) {
        if (!mf_has_trait(op, MF_FUNCTION))
            mf_push_in(&work.arena, &work.pending, op);
        else if (entry ? op == entry : mf_is_public(op))
            reach_name(&work, mf_span_of(mf_symbol_name(op)));
    }
    while (work.pending.count)
        mf_visit_symbols(work.pending.items[--work.pending.count], reach_name, &work);
    bool changed = false;
    for (mf_op *op = top->first, *next; op; op = next) {
        next = op->next;
        if (mf_has_trait(op, MF_FUNCTION) &&
            !mf_map_get(&work.reached, mf_span_of(mf_symbol_name(op)))) {
            mf_erase(op);
            changed = true;
        }
    }
    mf_arena_free(&work.arena);
    return changed;
}
