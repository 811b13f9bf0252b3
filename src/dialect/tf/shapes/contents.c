/* What a list or a variable holds, by all that is put in it. Handles that may stand for the same
 * one form a family, of which nothing is known once one of them escapes. */
#include "dialect/tf/executor/executor.h"
#include "dialect/tf/shapes/shapes.h"
#include "dialect/tf/state/handle.h"

typedef struct family {
    struct family *joined; /* NULL for the one that speaks for all */
    const mf_type *written, *read;
    mf_op *maker;
    int makers;
    bool escapes;
} family;

typedef struct {
    mf_module *module;
    mf_arena arena;
    family *families; /* by value id */
    mf_map users, by_name;
} survey;

static family *family_of(const survey *s, const mf_value *value) {
    family *own = &s->families[value->id];
    while (own->joined) {
        own->joined = own->joined->joined ? own->joined->joined : own->joined;
        own = own->joined;
    }
    return own;
}

static void unite(void *context, mf_value *from, mf_value *to) {
    family *a = family_of(context, from), *b = family_of(context, to);
    if (a != b && mf_is_handle(from->type))
        b->joined = a;
}

static void ignore(void *context, mf_value *from, mf_value *to) {}

static bool is_listed(const mf_op *op, const char *names) {
    return op->def->signature && mf_starts_with(op->name, "tf.") &&
           mf_has_word(names, op->def->name);
}

#define MAKERS "EmptyTensorList TensorListReserve TensorListFromTensor VarHandleOp"
#define UPDATERS "TensorListSetItem TensorListPushBack TensorListPopBack TensorListResize"
#define READERS "TensorListGetItem TensorListPopBack TensorListStack TensorListGather"
#define BYSTANDERS                                                                                 \
    "TensorListLength TensorListElementShape ReadVariableOp AssignVariableOp AssignAddVariableOp " \
    "AssignSubVariableOp VarIsInitializedOp"

/* A function that nothing uses is a run of its own, and shares its variables with no other such. */
static void unite_by_name(survey *s, const mf_op *op) {
    const mf_op *function = op;
    while (mf_parent(function) && !mf_has_trait(function, MF_FUNCTION))
        function = mf_parent(function);
    uint64_t shared = mf_tf_shared_key(op);
    uint64_t keys[] = {shared, mf_hash_text(mf_text_of(function, "sym_name"), shared)};
    bool called = MF_TF_ENTRY(&s->arena, &s->users, function, mf_ops)->count > 0;
    void **first = mf_map_slot(
        &s->arena, &s->by_name,
        (mf_span){mf_arena_copy(&s->arena, &keys[!called], sizeof *keys), sizeof *keys});
    *first = *first ? *first : mf_result(op, 0);
    unite(s, *first, mf_result(op, 0));
}

static void note(survey *s, const mf_type **all, const mf_type *type) {
    *all = *all ? mf_tf_cover(&s->module->arena, *all, type) : type;
}

/* A reader makes an element that was never set in the shape that it asks for. */
static void note_reader(survey *s, family *own, const mf_op *op) {
    const mf_attr *asked = mf_constant_attr(mf_operand_value(op, op->operands.count - 1));
    mf_dims shape;
    bool whole = asked && asked->kind == MF_ATTR_DENSE && asked->type->rank == 1 &&
                 mf_read_dims(asked, &shape);
    for (int d = 0; whole && d < shape.count; d++)
        whole = shape.at[d] >= 0;
    own->escapes |= !asked;
    if (whole)
        note(s, &own->written, mf_tensor_type(&s->module->arena, MF_F32, shape));
}

static void note_op(survey *s, mf_op *op) {
    mf_arena *arena = &s->module->arena;
    if (is_listed(op, MAKERS)) {
        family *own = family_of(s, mf_result(op, 0));
        uint64_t key = mf_tf_shared_key(op);
        const mf_type *all = op->operands.count ? mf_operand_type(op, 0) : NULL;
        own->maker = op;
        own->makers++;
        own->escapes |= key && mf_map_get(&s->by_name, (mf_span){(const char *)&key, sizeof key});
        if (mf_is_named(op, "tf.TensorListFromTensor"))
            note(s, &own->written,
                 all->rank > 0
                     ? mf_with_shape(arena, all, mf_dims_part(mf_shape_of(all), 1, all->rank))
                     : mf_unranked_type(arena, all));
    } else if (is_listed(op, UPDATERS " " READERS " " BYSTANDERS)) {
        family *own = family_of(s, mf_operand_value(op, 0));
        if (is_listed(op, "TensorListSetItem TensorListPushBack AssignVariableOp"))
            note(s, &own->written, mf_operand_type(op, op->operands.count - 1));
        if (is_listed(op, READERS))
            note_reader(s, own, op);
        if (mf_is_named(op, "tf.ReadVariableOp"))
            note(s, &own->read, mf_result_type(op, 0));
        /* A handle inside another is out of sight. */
        for (int i = 1; i < op->operands.count; i++)
            family_of(s, mf_operand_value(op, i))->escapes = true;
        for (int i = is_listed(op, UPDATERS); i < op->results.count; i++)
            family_of(s, mf_result(op, i))->escapes = true;
    }
}

/* Whether all that it does with handles is known. */
static bool is_transparent(survey *s, const mf_op *op) {
    if (mf_has_trait(op, MF_TERMINATOR))
        return !op->successors.count && is_transparent(s, mf_parent(op));
    if (!mf_has_trait(op, MF_FUNCTION))
        return is_listed(op, MAKERS " " UPDATERS " " READERS " " BYSTANDERS) ||
               mf_tf_each_link(op, ignore, NULL);
    const mf_ops *users = MF_TF_ENTRY(&s->arena, &s->users, op, mf_ops);
    bool known = users->count > 0;
    MF_EACH (i, *users)
        known = known && mf_tf_count_arms(users->items[i]);
    return known && op->regions.items[0]->blocks.count == 1;
}

static void let_escape(survey *s, const mf_op *op) {
    MF_EACH (i, op->operands)
        family_of(s, mf_operand_value(op, i))->escapes = true;
    MF_EACH (i, op->results)
        family_of(s, mf_result(op, i))->escapes = true;
    MF_EACH (i, op->regions)
        MF_EACH (j, op->regions.items[i]->blocks)
            MF_EACH (k, op->regions.items[i]->blocks.items[j]->arguments)
                family_of(s, op->regions.items[i]->blocks.items[j]->arguments.items[k])->escapes =
                    true;
}

static bool narrow_maker(survey *s, mf_op *op) {
    mf_arena *arena = &s->module->arena;
    mf_value *handle = mf_result(op, 0);
    const family *own = family_of(s, handle);
    const mf_type *held = mf_tf_held_type(handle->type),
                  *found = own->written ? own->written : own->read;
    bool flexible = true;
    MF_EACH_USE (use, handle)
        flexible &= mf_tf_is_flexible(use) && !mf_role_of(use->user);
    if (!held || !found || own->escapes || !flexible ||
        mf_types_equal(held, mf_tf_narrow(arena, held, found)))
        return false;
    handle->type = mf_tf_holding(arena, handle->type, mf_tf_narrow(arena, held, found));
    return true;
}

/* TensorFlow folds this op by the list's type, which may now say more than the list itself does. */
static bool forward_element_shape(survey *s, mf_op *op) {
    const family *own = family_of(s, mf_operand_value(op, 0));
    if (own->escapes || own->makers != 1 || !own->maker->operands.count ||
        own->maker->block != op->block)
        return false;
    mf_value *shape =
        mf_operand_value(own->maker, mf_is_named(own->maker, "tf.TensorListFromTensor"));
    bool flexible = mf_is_integer(mf_result_type(op, 0)->element);
    MF_EACH_USE (use, mf_result(op, 0))
        flexible &= mf_tf_is_flexible(use) && !mf_role_of(use->user);
    if (!flexible || !mf_constant_attr(shape))
        return false;
    mf_replace_uses(mf_result(op, 0), mf_tf_cast(op, shape,
                                                 mf_with_element(&s->module->arena, shape->type,
                                                                 mf_result_type(op, 0)->element)));
    mf_erase(op);
    return true;
}

static bool is_rewritten(const mf_op *op) {
    return is_listed(op, MAKERS " TensorListElementShape");
}

bool mf_tf_narrow_handles(mf_module *module) {
    mf_ops ops = mf_tf_collect(module, is_rewritten);
    if (!ops.count)
        return false;
    survey s = {module, .families = mf_alloc((size_t)module->value_count + 1, sizeof(family))};
    bool changed = false;
    s.users = mf_tf_find_users(module, &s.arena);
    MF_WALK (op, module->root) {
        if (is_listed(op, UPDATERS))
            unite(&s, mf_operand_value(op, 0), mf_result(op, 0));
        else if (is_listed(op, "VarHandleOp") && mf_tf_shared_key(op))
            unite_by_name(&s, op);
        else
            mf_tf_each_link(op, unite, &s);
    }
    MF_WALK (op, module->root) {
        note_op(&s, op);
        if (!is_transparent(&s, op))
            let_escape(&s, op);
    }
    MF_EACH (i, ops)
        changed |= (is_listed(ops.items[i], MAKERS) ? narrow_maker
                                                    : forward_element_shape)(&s, ops.items[i]);
    mf_arena_free(&s.arena);
    free(s.families);
    return changed;
}
