/* Steps that make shardings and meshes plainer. A manual computation's tiles must keep their
 * shapes, which the verifier sees to. */
#include "text/sharding.h"

#include "ir/resource.h"
#include "reduce/step.h"

#define BOUNDARY_KEY "sdy.sharding"

static void set_shardings(mf_arena *arena, mf_attr *attr, mf_shardings list) {
    *attr = *(mf_starts_with(attr->text.start, "#sdy.sharding_per_value")
                  ? mf_shardings_attr(arena, list)
                  : mf_sharding_attr(arena, list.items));
}

static bool simplify_sharding(mf_edit *edit, mf_sharding *sharding) {
    if (sharding->open && mf_is_turn(edit)) {
        sharding->open = 0;
        return true;
    }
    for (int d = 0; d < sharding->rank; d++) {
        MF_EACH (i, sharding->dimensions[d]) {
            if (mf_is_turn(edit)) {
                mf_remove(&sharding->dimensions[d], i);
                return true;
            }
        }
    }
    return false;
}

static bool simplify_tiling(mf_edit *edit, mf_tiling *tiling) {
    mf_dims counts = tiling->counts;
    for (int device = 0; device < tiling->devices; device++)
        if (tiling->teams[device])
            return false;
    MF_EACH (d, counts) {
        if (counts.at[d] > 1 && mf_is_turn(edit)) {
            counts.at[d] = 1;
            mf_merge_tiles(tiling, counts);
            return true;
        }
    }
    return false;
}

static void simplify_in(void *context, mf_attr *attr) {
    mf_edit *edit = context;
    mf_module *module = edit->test->module;
    mf_shardings list;
    mf_tiling tiling;
    if (!edit->reached && mf_read_tiling(&module->arena, attr, &tiling) &&
        simplify_tiling(edit, &tiling))
        *attr = *mf_tiling_attr(&module->arena, &tiling);
    if (edit->reached || !mf_read_shardings(&module->arena, module->root, attr, &list))
        return;
    for (int i = 0; i < list.count && !edit->reached; i++)
        if (!list.items[i].unreduced && simplify_sharding(edit, &list.items[i]))
            set_shardings(&module->arena, attr, list);
}

/* Closes a sharding, or takes one axis out of it. */
bool mf_simplify_sharding(mf_edit *edit) {
    mf_visit_attrs(edit->test->module->root, simplify_in, edit);
    return edit->reached;
}

/* An axis gets another size, and goes if that is 1. */
typedef struct {
    mf_module *module;
    const char *mesh;
    int axis, size;
} resizing;

/* Of an axis's factors, the first stands for what is left of it. */
static void resize_in(void *context, mf_attr *attr) {
    const resizing *change = context;
    mf_arena *arena = &change->module->arena;
    mf_shardings list;
    if (!mf_read_shardings(arena, change->module->root, attr, &list) || !list.count)
        return;
    for (mf_sharding *each = list.items; each < list.items + list.count; each++) {
        if (!each->mesh.name || !mf_streq(each->mesh.name, change->mesh))
            return;
        each->mesh.axes.items[change->axis].size = change->size;
        for (mf_axes *axes = each->dimensions; axes < each->dimensions + each->rank; axes++) {
            for (int i = axes->count - 1; i >= 0; i--) {
                if (axes->items[i].axis != change->axis)
                    continue;
                axes->items[i].size = change->size;
                if (change->size == 1 || axes->items[i].before > 1)
                    mf_remove(axes, i);
            }
        }
    }
    set_shardings(arena, attr, list);
}

static bool shrink_mesh(mf_edit *edit, const char *name, mf_mesh *mesh) {
    if (mesh->ids.count && mf_is_turn(edit)) {
        mesh->ids.count = 0;
        return true;
    }
    MF_EACH (i, mesh->axes) {
        int old = mesh->axes.items[i].size;
        const int sizes[] = {1, 2, old / 2, old - 1};
        for (int way = 0; way < MF_COUNT(sizes); way++) {
            int size = sizes[way];
            if (size < 1 || size >= old || mf_mesh_size(mesh) / old * size < 2 || !mf_is_turn(edit))
                continue;
            mf_module *module = edit->test->module;
            mf_visit_attrs(module->root, resize_in, &(resizing){module, name, i, size});
            mesh->axes.items[i].size = size;
            mesh->ids.count = 0;
            if (size == 1)
                mf_remove(&mesh->axes, i);
            mf_set_partitions(module, mf_mesh_size(mesh));
            return true;
        }
    }
    return false;
}

/* Two devices stay, since a target may shard a case for one anew. */
bool mf_shrink_mesh(mf_edit *edit) {
    mf_module *module = edit->test->module;
    mf_mesh mesh;
    MF_EACH_OP (op, mf_body(module->root, 0)) {
        if (mf_symbol_name(op) && mf_read_mesh(&module->arena, mf_attr_of(op, "mesh"), &mesh) &&
            shrink_mesh(edit, mf_symbol_name(op), &mesh)) {
            mf_set_attr(op, "mesh", mf_mesh_attr(&module->arena, &mesh));
            return true;
        }
    }
    return false;
}

/* The result or the operand at `index`, which has no use, with its entry in `list`. */
static void drop_manual_value(mf_op *op, bool result, int index, mf_shardings list) {
    mf_block *body = mf_body(op, 0);
    mf_remove_operand(result ? body->last : op, index);
    if (result)
        mf_remove_result(op, index);
    else
        mf_remove_argument(body, index);
    mf_remove(&list, index);
    mf_set_attr(op, result ? "out_shardings" : "in_shardings",
                mf_shardings_attr(&op->module->arena, list));
}

static bool simplify_manual(mf_edit *edit, mf_op *op, mf_shardings in, mf_shardings out) {
    const mf_block *body = mf_body(op, 0);
    for (int i = 0; i < out.count && out.count > 1; i++) {
        if (!mf_is_turn(edit))
            continue;
        bool unused = mf_stand_in(edit, mf_result(op, i), op);
        if (unused)
            drop_manual_value(op, true, i, out);
        return unused;
    }
    MF_EACH (i, in) {
        if (!body->arguments.items[i]->uses && mf_is_turn(edit)) {
            drop_manual_value(op, false, i, in);
            return true;
        }
    }
    return false;
}

bool mf_drop_manual_value(mf_edit *edit) {
    mf_arena *arena = &edit->test->module->arena;
    mf_shardings in, out;
    MF_WALK (op, edit->test->module->root) {
        if (op->regions.count != 1 ||
            !mf_read_shardings(arena, op, mf_attr_of(op, "in_shardings"), &in) ||
            !mf_read_shardings(arena, op, mf_attr_of(op, "out_shardings"), &out) ||
            in.count != op->operands.count || in.count != mf_body(op, 0)->arguments.count ||
            out.count != op->results.count || out.count != mf_body(op, 0)->last->operands.count)
            continue;
        bool changed = simplify_manual(edit, op, in, out);
        if (edit->reached)
            return changed;
    }
    return false;
}

static mf_value *add_constraint(mf_op *before, mf_value *value, const mf_attr *sharding) {
    mf_op *op = mf_insert_new(before, "sdy.sharding_constraint", value->type, &value, 1);
    mf_set_attr(op, "sharding", sharding);
    return mf_result(op, 0);
}

/* The attributes of a function's arguments and results go when their number changes. As
 * constraints, their shardings follow the values. */
bool mf_shardings_to_constraints(mf_edit *edit) {
    mf_op *entry = edit->test->entry, *exit = entry ? mf_return_of(entry) : NULL;
    bool changed = false;
    if (!exit || !mf_is_turn(edit))
        return false;
    mf_block *body = mf_entry_block(edit->test);
    for (int i = -exit->operands.count; i < body->arguments.count; i++) {
        bool result = i < 0;
        int index = result ? -1 - i : i;
        const mf_attr *sharding = mf_boundary_attr(entry, result, index, BOUNDARY_KEY);
        if (!sharding)
            continue;
        mf_value *old = result ? mf_operand_value(exit, index) : body->arguments.items[index],
                 *constrained = add_constraint(result ? exit : body->first, old, sharding);
        if (!result)
            mf_replace_uses(old, constrained);
        mf_set_use(result ? exit->operands.items[index] : constrained->op->operands.items[0],
                   result ? constrained : old);
        mf_set_boundary_attr(entry, result, index, BOUNDARY_KEY, NULL);
        changed = true;
    }
    return changed;
}

/* NULL unless the op is a constraint that can be read. */
static mf_sharding *constraint_of(const mf_op *op) {
    mf_shardings list;
    return mf_is_constraint(op) &&
                   mf_read_shardings(&op->module->arena, op, mf_attr_of(op, "sharding"), &list) &&
                   list.count == 1
               ? list.items
               : NULL;
}

/* An op may do no more than carry one operand's sharding to the other, as a constraint would. */
bool mf_bypass_with_constraint(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root) {
        for (int i = 0; i < 2 && op->operands.count == 2 && op->results.count == 1; i++) {
            const mf_op *giver = mf_operand_value(op, i)->op;
            mf_value *taker = mf_operand_value(op, 1 - i);
            if (!giver || !constraint_of(giver) ||
                !mf_types_equal(mf_result_type(giver, 0), taker->type) ||
                !mf_types_equal(mf_result_type(op, 0), taker->type) || !mf_is_turn(edit))
                continue;
            mf_value *constrained = add_constraint(op, taker, mf_attr_of(giver, "sharding"));
            mf_replace_op(op, (mf_values){&constrained, 1});
            return true;
        }
    }
    return false;
}

static bool is_even_and_closed(const mf_sharding *sharding, const mf_type *type) {
    bool even = !sharding->open && sharding->rank == type->rank;
    for (int d = 0; even && d < sharding->rank; d++)
        even = type->sizes[d] % mf_axes_size(sharding->dimensions[d]) == 0;
    return even;
}

/* The reverse, for one constraint, which is how a user would write it. */
bool mf_constraint_to_boundary(mf_edit *edit) {
    mf_op *entry = edit->test->entry;
    for (mf_op *op = entry ? mf_entry_block(edit->test)->first : NULL; op; op = op->next) {
        const mf_sharding *sharding = constraint_of(op);
        if (!sharding || !is_even_and_closed(sharding, mf_result_type(op, 0)))
            continue;
        const mf_value *operand = mf_operand_value(op, 0);
        const mf_use *use = mf_result(op, 0)->uses;
        bool result = operand->op || operand->uses->next;
        if ((result && !(use && !use->next && use->user == mf_return_of(entry))) ||
            !mf_is_turn(edit))
            continue;
        int index = result ? 0 : operand->index;
        while (result && use->user->operands.items[index] != use)
            index++;
        mf_set_boundary_attr(entry, result, index, BOUNDARY_KEY, mf_attr_of(op, "sharding"));
        mf_replace_op(op, mf_operand_values(op, 0));
        return true;
    }
    return false;
}

void mf_drop_sharded_dimension(mf_case *test, const mf_retyping *change) {
    MF_WALK (op, test->module->root) {
        mf_sharding *sharding = constraint_of(op);
        if (!sharding || sharding->rank != mf_result_type(op, 0)->rank)
            continue;
        mf_sharding kept = {sharding->mesh};
        for (int d = 0; d < sharding->rank; d++)
            if (mf_result_type(op, 0)->sizes[d] != change->old_size ||
                (change->dimension >= 0 && change->dimension != d))
                kept.dimensions[kept.rank++] = sharding->dimensions[d];
        if (kept.rank < sharding->rank)
            mf_set_attr(op, "sharding", mf_sharding_attr(&test->module->arena, &kept));
    }
}
