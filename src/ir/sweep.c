#include "ir/sweep.h"

#include "ir/function.h"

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
} reachability;

static void reach_name(reachability *work, const mf_module *module, mf_span name) {
    const char *key = mf_arena_text(&work->arena, name.start, name.length);
    void **slot = mf_map_slot(&work->arena, &work->reached, mf_span_of(key));
    mf_op *symbol = *slot ? NULL : mf_find_symbol(module->root, key);
    *slot = work;
    if (symbol)
        mf_push_in(&work->arena, &work->pending, symbol);
}

/* An attribute that is kept as text may name symbols too. */
static void reach_from_attr(reachability *work, const mf_module *module, const mf_attr *attr) {
    if (attr->kind == MF_ATTR_SYMBOL)
        reach_name(work, module, attr->text);
    for (const char *at = attr->text.start; attr->kind == MF_ATTR_OPAQUE && (at = strchr(at, '@'));
         at++)
        reach_name(work, module, (mf_span){at + 1, strcspn(at + 1, " ,:>])}")});
    for (int i = 0; attr->kind == MF_ATTR_ARRAY && i < attr->items.count; i++)
        reach_from_attr(work, module, attr->items.items[i]);
    for (int i = 0; (attr->kind == MF_ATTR_DICTIONARY || attr->kind == MF_ATTR_RECORD) &&
                    i < attr->fields.count;
         i++)
        reach_from_attr(work, module, attr->fields.items[i].value);
}

bool mf_sweep_functions(mf_module *module, const mf_op *entry) {
    reachability work = {0};
    mf_block *top = mf_body(module->root, 0);
    MF_EACH_OP (op, top) {
        if (!mf_has_trait(op, MF_FUNCTION))
            mf_push_in(&work.arena, &work.pending, op);
        else if (entry ? op == entry : mf_is_public(op))
            reach_name(&work, module, mf_span_of(mf_symbol_name(op)));
    }
    while (work.pending.count) {
        const mf_op *root = work.pending.items[--work.pending.count];
        for (const mf_op *op = root; op; op = mf_next_within(op, root))
            MF_EACH (i, op->attrs)
                reach_from_attr(&work, module, op->attrs.items[i].value);
    }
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
