/* Turns @main's variables into values: one that is read before it is written becomes an argument,
 * and one that is written a result. Functions that are passed a variable are treated likewise.
 * Each variable's uses are first moved to a stand-in, which no op gives. */
#include "dialect/tf/passes/links.h"
#include "dialect/tf/state/handle.h"

typedef struct {
    mf_value *stand_in;
    const mf_type *type;
    mf_value *current;   /* NULL until it is read or written */
    mf_value *argument;  /* that it comes in by, or NULL */
    const mf_op *handle; /* the first op that names it; NULL if it was passed in */
    bool written;
} variable;

/* One function that is being rewritten. */
typedef struct {
    mf_op *function;
    MF_ARRAY(variable *) variables;
} frame;

typedef struct {
    mf_pass_run *run;
    mf_arena arena;
    mf_map users, by_stand_in;
    int depth;
} work;

#define DECLINE_IF(w, condition, where, ...)                                                       \
    do {                                                                                           \
        if (condition)                                                                             \
            return mf_fail((w)->run->error, MF_UNSUPPORTED, (where)->location, __VA_ARGS__);       \
    } while (0)

static mf_span key_of(const mf_value *value) {
    return (mf_span){(const char *)&value->id, sizeof value->id};
}

static variable *variable_at(const work *w, const mf_op *op, int operand) {
    return mf_map_get(&w->by_stand_in, key_of(mf_operand_value(op, operand)));
}

static variable *add_variable(work *w, frame *f, const mf_value *handle, const mf_type *type) {
    variable *added = MF_NEW(&w->arena, variable);
    *added =
        (variable){mf_value_new(f->function->module, handle->type), type, .handle = handle->op};
    mf_push_in(&w->arena, &f->variables, added);
    return *mf_map_slot(&w->arena, &w->by_stand_in, key_of(added->stand_in)) = added;
}

static bool is_access(const mf_op *op) {
    return mf_has_word(
        "tf.ReadVariableOp tf.AssignVariableOp tf.AssignAddVariableOp tf.AssignSubVariableOp",
        op->name);
}

static bool is_understood(const mf_use *use) {
    const mf_op *op = use->user;
    return (is_access(op) && use == op->operands.items[0]) || mf_tf_passes_on(op) ||
           (mf_tf_count_arms(op) && !op->regions.count) ||
           op->kind == op->module->registry->function_return;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Moves a handle's uses to its variable's stand-in, if they can all be rewritten. */
static mf_status adopt(work *w, mf_value *handle, const variable *v) {
    MF_ARRAY(const char *) names = {0};
    MF_EACH_USE (use, handle)
        if (!is_understood(use) || use->user->block != mf_defining_block(handle))
            mf_push_in(&w->arena, &names, use->user->name);
    if (!names.count) {
        mf_replace_uses(handle, v->stand_in);
        return MF_OK;
    }
    mf_buffer text = {0};
    qsort(names.items, (size_t)names.count, sizeof *names.items, compare_names);
    if (!handle->op)
        mf_appendf(&text, "of resource argument %d ", handle->index);
    mf_append(&text, "to be 'tf.ReadVariableOp' or 'tf.AssignVariableOp', got [");
    MF_EACH (i, names)
        if (!i || !mf_streq(names.items[i], names.items[i - 1]))
            mf_appendf(&text, "%s%s", i ? ", " : "", names.items[i]);
    mf_fail(w->run->error, MF_UNSUPPORTED,
            (handle->op ? handle->op : handle->block->region->op)->location, "expects users %s]",
            text.bytes);
    mf_buffer_free(&text);
    return MF_UNSUPPORTED;
}

static mf_status take_argument(work *w, frame *f, mf_value *argument, const mf_type *type) {
    variable *added = add_variable(w, f, argument, type);
    added->current = added->argument = argument;
    argument->type = type;
    return adopt(w, argument, added);
}

static mf_status read_current(work *w, frame *f, variable *v, const mf_op *reader) {
    DECLINE_IF(w, !v->current && mf_is_named(v->handle, "tf.MlirLocalVarOp"), reader,
               "a local variable is read before it is written");
    if (!v->current)
        v->current = v->argument = mf_add_argument(mf_body(f->function, 0), v->type);
    return MF_OK;
}

static mf_status promote_access(work *w, frame *f, mf_op *op, variable *v) {
    bool overwrites = mf_is_named(op, "tf.AssignVariableOp");
    if (!overwrites)
        MF_TRY(read_current(w, f, v, op));
    DECLINE_IF(w,
               !mf_same_element_type(v->type, op->results.count ? mf_result_type(op, 0)
                                                                : mf_operand_type(op, 1)),
               op, "'%s' op does not have the type of its variable", op->name);
    if (op->results.count) {
        mf_replace_uses(mf_result(op, 0), mf_tf_cast(op, v->current, mf_result_type(op, 0)));
    } else {
        mf_value *terms[] = {v->current, mf_operand_value(op, 1)};
        const char *combiner = mf_is_named(op, "tf.AssignAddVariableOp") ? "tf.AddV2" : "tf.Sub";
        v->current = overwrites
                         ? terms[1]
                         : mf_result(mf_insert_new(op, combiner, v->current->type, terms, 2), 0);
        v->written = true;
    }
    mf_erase(op);
    return MF_OK;
}

static mf_status promote_identity(work *w, mf_op *op) {
    for (int i = op->operands.count - 1; i >= 0; i--) {
        if (!variable_at(w, op, i))
            continue;
        MF_TRY(adopt(w, mf_result(op, i), variable_at(w, op, i)));
        mf_remove_operand(op, i);
        mf_remove_result(op, i);
    }
    if (!op->operands.count)
        mf_erase(op);
    return MF_OK;
}

static mf_status promote_block(work *w, frame *f);

static mf_status promote_arm(work *w, const mf_op *op, int arm, frame *inner) {
    const mf_block *block = mf_tf_arm_of(op, arm);
    DECLINE_IF(w,
               !block || block->region->blocks.count != 1 ||
                   block->arguments.count + mf_tf_first_passed(op) != op->operands.count ||
                   w->depth >= w->run->limits->of[MF_LIMIT_NESTING],
               op, "'%s' op passes a variable to a function that cannot be rewritten", op->name);
    inner->function = block->region->op;
    DECLINE_IF(w,
               MF_TF_ENTRY(&w->arena, &w->users, inner->function, mf_ops)->count > 1 ||
                   mf_streq(mf_symbol_name(inner->function), "main"),
               op,
               "'%s' op is one of multiple users of function @%s: run "
               "tf-guarantee-all-funcs-one-use first",
               op->name, mf_symbol_name(inner->function));
    MF_EACH (i, block->arguments) {
        const variable *outer = variable_at(w, op, mf_tf_first_passed(op) + i);
        if (outer)
            MF_TRY(take_argument(w, inner, block->arguments.items[i], outer->type));
    }
    w->depth++;
    MF_TRY(promote_block(w, inner));
    w->depth--;
    return MF_OK;
}

/* A loop's body gives each variable back in its place. No other function may give one back. */
static mf_status finish_arm(work *w, const mf_op *op, int arm, frame *inner, const bool *written) {
    mf_op *exit = mf_body(inner->function, 0)->last;
    bool loop = mf_tf_control_of(op) == MF_TF_WHILE;
    MF_EACH (i, inner->variables) {
        variable *v = inner->variables.items[i];
        DECLINE_IF(w, loop && (arm ? variable_at(w, exit, v->argument->index) != v : v->written),
                   op,
                   "'%s' op writes a variable in its condition, or does not pass it round as it is",
                   op->name);
        if (loop && arm)
            mf_set_use(exit->operands.items[v->argument->index],
                       mf_tf_cast(exit, v->current, v->type));
        else if (!loop && written[i])
            mf_add_operand(exit, mf_tf_cast(exit, v->current, v->type));
    }
    MF_EACH (i, exit->operands)
        DECLINE_IF(w, variable_at(w, exit, i), op, "'%s' op is given back a variable", op->name);
    mf_update_signature(inner->function);
    return MF_OK;
}

static mf_status promote_call(work *w, frame *f, mf_op *op) {
    int arms = mf_tf_count_arms(op), passed = 0;
    frame *inner = mf_arena_alloc(&w->arena, (size_t)arms * sizeof *inner);
    bool *written = mf_arena_alloc(&w->arena, (size_t)op->operands.count),
         loop = mf_tf_control_of(op) == MF_TF_WHILE;
    MF_EACH (i, op->operands)
        for (int k = 0; k < i && variable_at(w, op, i); k++)
            DECLINE_IF(w, variable_at(w, op, i) == variable_at(w, op, k), op,
                       "'%s' op is given one variable twice", op->name);
    DECLINE_IF(w, mf_tf_first_passed(op) && variable_at(w, op, 0), op,
               "'%s' op branches on a handle", op->name);
    for (int arm = 0; arm < arms; arm++) {
        MF_TRY(promote_arm(w, op, arm, &inner[arm]));
        MF_EACH (i, inner[arm].variables)
            written[i] |= inner[arm].variables.items[i]->written;
    }
    for (int arm = 0; arm < arms; arm++)
        MF_TRY(finish_arm(w, op, arm, &inner[arm], written));
    MF_EACH (i, op->operands) {
        variable *v = variable_at(w, op, i);
        if (!v)
            continue;
        MF_TRY(read_current(w, f, v, op));
        mf_set_use(op->operands.items[i], mf_tf_cast(op, v->current, v->type));
        if (loop) {
            MF_TRY(adopt(w, mf_result(op, i), v));
            mf_result(op, i)->type = v->type;
        }
        if (written[passed++]) {
            v->current = loop ? mf_result(op, i) : mf_add_result(op, v->type);
            v->written = true;
        }
    }
    return MF_OK;
}

static mf_status promote_block(work *w, frame *f) {
    for (mf_op *op = mf_body(f->function, 0)->first, *next; (next = op->next); op = next) {
        bool takes_one = false;
        MF_EACH (i, op->operands)
            takes_one |= variable_at(w, op, i) != NULL;
        if (takes_one)
            MF_TRY(is_access(op)         ? promote_access(w, f, op, variable_at(w, op, 0))
                   : mf_tf_passes_on(op) ? promote_identity(w, op)
                                         : promote_call(w, f, op));
    }
    return MF_OK;
}

static bool is_promoted(const mf_op *op) {
    const mf_attr *initialised = mf_attr_of(op, "_is_initialized");
    return (mf_is_named(op, "tf.VarHandleOp") || mf_is_named(op, "tf.MlirLocalVarOp")) &&
           !(initialised && initialised->kind == MF_ATTR_NUMBER && !initialised->bits);
}

/* Handles with one name are one variable, which nothing outside @main's own block may name too. */
static mf_status take_handles(work *w, frame *f) {
    mf_ops handles = mf_tf_collect(w->run->module, is_promoted);
    mf_map by_name = {0};
    for (int pass = 0; pass < 2; pass++) {
        MF_EACH (i, handles) {
            mf_op *op = handles.items[i];
            uint64_t key = mf_tf_shared_key(op);
            variable *v =
                key ? mf_map_get(&by_name, (mf_span){(const char *)&key, sizeof key}) : NULL;
            DECLINE_IF(w, pass && v && op->block, op,
                       "the variable '%s' is named inside a region or another function too",
                       mf_text_of(op, "shared_name"));
            if (op->block != mf_body(f->function, 0))
                continue;
            const mf_type *held = mf_tf_held_type(mf_result_type(op, 0));
            DECLINE_IF(w, !held, op,
                       "'%s' op must have exactly one subtype in the result resource type",
                       op->name);
            v = v ? v : add_variable(w, f, mf_result(op, 0), held);
            *mf_map_slot(&w->arena, &by_name,
                         (mf_span){mf_arena_copy(&w->arena, &key, sizeof key), sizeof key}) = v;
            MF_TRY(adopt(w, mf_result(op, 0), v));
            mf_erase(op);
        }
    }
    return MF_OK;
}

/* Sets an entry in the dictionary of one argument or result. */
static void annotate(mf_op *function, const char *side, int index, const char *name,
                     const mf_attr *value) {
    mf_arena *arena = &function->module->arena;
    const mf_attr *old = mf_attr_of(function, side);
    mf_attr all = {.kind = MF_ATTR_ARRAY, .items = {0}};
    int count = side[0] == 'a' ? mf_body(function, 0)->arguments.count
                               : mf_body(function, 0)->last->operands.count;
    for (int i = 0; i < count; i++) {
        const mf_attr *own = old && i < old->items.count ? old->items.items[i] : NULL;
        mf_attr entry = {.kind = MF_ATTR_DICTIONARY,
                         .fields = own ? mf_copy_fields(arena, own->fields) : (mf_named_attrs){0}};
        if (i == index)
            mf_put_attr(arena, &entry.fields, name, value);
        mf_push_in(arena, &all.items, mf_keep_attr(arena, entry));
    }
    mf_set_attr(function, side, mf_keep_attr(arena, all));
}

static mf_status finish_main(work *w, frame *f) {
    mf_op *function = f->function, *exit = mf_body(function, 0)->last;
    MF_EACH (i, exit->operands)
        DECLINE_IF(w, variable_at(w, exit, i), exit, "function 'main' returns a variable's handle");
    MF_EACH (i, f->variables) {
        const variable *v = f->variables.items[i];
        const mf_attr *name = v->handle ? mf_attr_of(v->handle, "shared_name") : NULL;
        bool returned = v->written && (name || v->argument);
        int place = exit->operands.count;
        if (returned)
            mf_add_operand(exit, v->current);
        if (returned && v->argument)
            annotate(function, "arg_attrs", v->argument->index, "tf.aliasing_output",
                     mf_int_attr(&function->module->arena, place));
        if (name && (v->argument || returned))
            annotate(function, v->argument ? "arg_attrs" : "res_attrs",
                     v->argument ? v->argument->index : place, "tf.resource_name", name);
    }
    /* An index of no entry brings a list to its new length. */
    const mf_attr *lists[2];
    for (int i = 0; i < 2; i++) {
        const char *side = i ? "res_attrs" : "arg_attrs";
        if (mf_attr_of(function, side))
            annotate(function, side, -1, NULL, NULL);
        lists[i] = mf_attr_of(function, side);
    }
    mf_update_signature(function);
    for (int i = 0; i < 2; i++)
        if (lists[i])
            mf_set_attr(function, i ? "res_attrs" : "arg_attrs", lists[i]);
    return MF_OK;
}

static bool is_used_in_region(const mf_op *function) {
    MF_WALK (op, function) {
        MF_EACH (i, op->operands)
            if (mf_tf_is_resource(mf_operand_type(op, i)) &&
                (mf_tf_has_region_form(op) || mf_tf_has_region_form(mf_parent(op))))
                return true;
    }
    return false;
}

static mf_status promote_main(work *w, mf_op *function) {
    frame f = {function};
    int blocks = function->regions.items[0]->blocks.count;
    DECLINE_IF(w, blocks != 1, function, "expects function 'main' to have 1 block, got %d", blocks);
    mf_block *block = mf_body(function, 0);
    DECLINE_IF(w, block->last->kind != function->module->registry->function_return, function,
               "expects function 'main' to have a MLIR ReturnOp");
    if (is_used_in_region(function->module->root))
        MF_TRY(mf_tf_to_functional_pass.run(w->run));
    w->users = mf_tf_find_users(function->module, &w->arena);
    DECLINE_IF(w, MF_TF_ENTRY(&w->arena, &w->users, function, mf_ops)->count, function,
               "expects function 'main' to have no callers");
    MF_EACH (i, block->arguments) {
        mf_value *argument = block->arguments.items[i];
        if (!mf_tf_is_resource(argument->type))
            continue;
        const mf_type *held = mf_tf_held_type(argument->type);
        DECLINE_IF(w, !held, function,
                   "expects resource type of argument %d to have one subtype, got '%s'", i,
                   mf_type_text(argument->type->foreign).text);
        MF_TRY(take_argument(w, &f, argument, held));
    }
    MF_TRY(take_handles(w, &f));
    MF_TRY(promote_block(w, &f));
    w->run->changed |= f.variables.count > 0;
    return finish_main(w, &f);
}

static mf_status run_promote(mf_pass_run *run) {
    work w = {run};
    mf_op *function = mf_find_symbol(run->module->root, "main");
    mf_status status =
        function && mf_has_trait(function, MF_FUNCTION) ? promote_main(&w, function) : MF_OK;
    mf_arena_free(&w.arena);
    return status;
}

const mf_pass mf_tf_promote_pass = {"tf-promote-resources-to-args",
                                    "Turns @main's variables into arguments and results",
                                    run_promote};
