/* Gives each use of a function a copy of its own, so that each can be specialised. */
#include "dialect/tf/passes/links.h"
#include "ir/clone.h"

/* Calls that double at each level would otherwise make a small module enormous. */
enum { GROWTH_FACTOR = 100, GROWTH_ALLOWANCE = 1000000 };

typedef struct {
    int awaited; /* uses by functions that have not been put in order yet */
    int copies;
    bool taken;
} record;

typedef struct {
    mf_arena arena;
    mf_map records;
    mf_ops pending;
    int64_t budget;
} work;

static record *record_of(work *w, const mf_op *function) {
    return MF_TF_ENTRY(&w->arena, &w->records, function, record);
}

static bool is_function(const mf_op *op) {
    return mf_has_trait(op, MF_FUNCTION);
}

static void count_uses(work *w, const mf_op *function, int amount, mf_ops *freed) {
    mf_ops named = {0};
    MF_WALK (op, function)
        mf_named_functions(op, &named);
    MF_EACH (i, named)
        if ((record_of(w, named.items[i])->awaited += amount) == 0)
            mf_push_in(&w->arena, freed, named.items[i]);
    free(named.items);
}

/* Each function after all that use it. One that is part of a cycle is left out. */
static mf_ops put_in_order(work *w, mf_ops functions) {
    mf_ops ordered = {0};
    MF_EACH (i, functions)
        count_uses(w, functions.items[i], 1, &ordered);
    MF_EACH (i, functions)
        if (!record_of(w, functions.items[i])->awaited)
            mf_push_in(&w->arena, &ordered, functions.items[i]);
    MF_EACH (i, ordered)
        count_uses(w, ordered.items[i], -1, &ordered);
    return ordered;
}

static const mf_attr *copy_of(work *w, mf_op *function) {
    mf_mapping mapping = {0};
    mf_op *copy = mf_clone_op(function->module, function, &mapping);
    char *name = NULL;
    do {
        free(name);
        name = mf_format("%s_%d", mf_symbol_name(function), record_of(w, function)->copies++);
    } while (mf_find_symbol(function, name));
    mf_set_text(copy, "sym_name", name);
    mf_set_text(copy, "sym_visibility", "private");
    mf_insert(function->block, NULL, copy);
    mf_push_in(&w->arena, &w->pending, copy);
    w->budget -= mf_count_ops(copy) + 1;
    free(name);
    mf_mapping_free(&mapping);
    return mf_text_attr(&function->module->arena, MF_ATTR_SYMBOL, mf_span_of(mf_symbol_name(copy)));
}

/* The first use keeps the function itself. */
static const mf_attr *separate(work *w, const mf_op *user, const mf_attr *attr) {
    mf_arena *arena = &user->module->arena;
    if (attr->kind == MF_ATTR_ARRAY && attr->items.count &&
        attr->items.items[0]->kind == MF_ATTR_SYMBOL) {
        mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
        MF_EACH (i, attr->items)
            mf_push_in(arena, &array.items, separate(w, user, attr->items.items[i]));
        return mf_keep_attr(arena, array);
    }
    mf_op *function = attr->kind == MF_ATTR_SYMBOL ? mf_find_symbol(user, attr->text.start) : NULL;
    if (!function || !is_function(function) || !mf_has_body(function))
        return attr;
    bool taken = record_of(w, function)->taken;
    record_of(w, function)->taken = true;
    return taken ? copy_of(w, function) : attr;
}

static mf_status separate_all(work *w, mf_pass_run *run) {
    mf_ops functions = mf_tf_collect(run->module, is_function);
    w->pending = put_in_order(w, functions);
    if (w->pending.count < functions.count)
        return mf_fail(
            run->error, MF_UNSUPPORTED, run->module->root->location,
            "a recursive call graph cannot be transformed to give each function one use");
    for (int i = 0; i < w->pending.count && w->budget >= 0; i++)
        MF_WALK (op, w->pending.items[i])
            MF_EACH (k, op->attrs)
                op->attrs.items[k].value = separate(w, op, op->attrs.items[k].value);
    run->changed = w->pending.count > functions.count;
    return w->budget >= 0
               ? MF_OK
               : mf_fail(
                     run->error, MF_UNSUPPORTED, run->module->root->location,
                     "giving each function one use would make the module over %d times as large",
                     GROWTH_FACTOR);
}

static mf_status run_one_use(mf_pass_run *run) {
    work w = {.budget =
                  GROWTH_FACTOR * (int64_t)mf_count_ops(run->module->root) + GROWTH_ALLOWANCE};
    mf_status status = separate_all(&w, run);
    mf_arena_free(&w.arena);
    return status;
}

const mf_pass mf_tf_one_use_pass = {"tf-guarantee-all-funcs-one-use",
                                    "Gives each use of a function a copy of its own", run_one_use};
