/* Random shardings for a case that has none. */
#include "dialect/sdy/sdy.h"
#include "dialect/stablehlo/runtime/custom_call.h"
#include "dialect/stablehlo/runtime/manual.h"
#include "eval/edit.h"

enum { MOST_AXES = 3, MOST_FOLLOWED = 100 };

static int choose_divisor(mf_choices *choices, int size) {
    int divisor = 1, seen = 0;
    for (int each = 2; each < size; each++)
        divisor = size % each == 0 && mf_choose(choices, ++seen) == 0 ? each : divisor;
    return divisor;
}

static mf_mesh add_mesh(mf_module *module, int devices, mf_choices *choices) {
    static const char names[MOST_AXES][2] = {"x", "y", "z"};
    mf_arena *arena = &module->arena;
    mf_mesh mesh = {"mesh"};
    for (int left = devices; left > 1; left /= mesh.axes.items[mesh.axes.count - 1].size) {
        int size = mesh.axes.count + 1 < MOST_AXES && MF_CHANCE(choices, "sdy.mesh.factors", 65)
                       ? choose_divisor(choices, left)
                       : 1;
        mf_mesh_axis axis = {mf_span_of(names[mesh.axes.count]), size > 1 ? size : left};
        mf_push_in(arena, &mesh.axes, axis);
    }
    int64_t order[MF_MOST_DEVICES];
    bool shuffled = false;
    mf_choose_order(choices, order, devices);
    for (int i = 0; i < devices; i++)
        shuffled |= order[i] != i;
    shuffled = MF_CHANCE(choices, "sdy.mesh.shuffled", 10) && shuffled;
    for (int i = 0; shuffled && i < devices; i++)
        mf_push_in(arena, &mesh.ids, (int)order[i]);
    for (int suffix = 1; mf_find_symbol(module->root, mesh.name); suffix++) {
        char *name = mf_format("mesh_%d", suffix);
        mesh.name = mf_arena_text(arena, name, strlen(name));
        free(name);
    }
    mf_op *op = mf_op_named(module, mf_span_of("sdy.mesh"));
    mf_set_attr(op, "sym_name", mf_text_attr(arena, MF_ATTR_STRING, mf_span_of(mesh.name)));
    mf_set_attr(op, "mesh", mf_mesh_attr(arena, &mesh));
    mf_insert(mf_body(module->root, 0), NULL, op);
    return mesh;
}

mf_mesh mf_sdy_mesh_for(mf_module *module, int devices, mf_choices *choices) {
    mf_mesh mesh;
    MF_EACH_OP (op, mf_body(module->root, 0)) {
        if (mf_read_mesh(&module->arena, mf_attr_of(op, "mesh"), &mesh) &&
            mf_mesh_size(&mesh) == devices) {
            mesh.name = mf_symbol_name(op);
            return mesh;
        }
    }
    return add_mesh(module, devices, choices);
}

typedef struct {
    mf_module *module;
    mf_choices choices;
    uint64_t seed;
    mf_mesh meshes[2];
    int mesh_count;
    int percent; /* of the values in the middle that get a constraint */
} distribution;

/* A dimension for the axis, or -1. */
static int choose_dimension(mf_choices *choices, const mf_sharding *sharding, mf_dims shape,
                            mf_axis axis, bool even) {
    bool overfills = !even && MF_CHANCE(choices, "sdy.more_tiles_than_elements", 20);
    int chosen = -1, seen = 0;
    MF_EACH (d, shape) {
        mf_axes taken = sharding->dimensions[d];
        int64_t tiles = mf_axes_size(taken), wanted = tiles * axis.size;
        /* Shardy wants two factors that are side by side written as one. */
        bool rejoins = taken.count && taken.items[taken.count - 1].axis == axis.axis &&
                       taken.items[taken.count - 1].before < axis.before;
        bool fits = even ? shape.at[d] % wanted == 0
                         : shape.at[d] >= wanted || (overfills && shape.at[d] > tiles);
        chosen = fits && !rejoins && mf_choose(choices, ++seen) == 0 ? d : chosen;
    }
    return chosen;
}

static mf_sharding choose_sharding(distribution *work, mf_dims shape, bool even) {
    mf_choices *choices = &work->choices;
    mf_sharding sharding = {work->meshes[mf_choose(choices, work->mesh_count)], shape.count};
    mf_axis axes[2 * MF_MAX_RANK];
    int64_t order[2 * MF_MAX_RANK];
    int count = 0;
    MF_EACH (i, sharding.mesh.axes) {
        int size = sharding.mesh.axes.items[i].size,
            major = MF_CHANCE(choices, "sdy.sub_axes", 15) ? choose_divisor(choices, size) : 1;
        if (major > 1)
            axes[count++] = (mf_axis){i, 1, major};
        axes[count++] = (mf_axis){i, major, size / major};
    }
    mf_choose_order(choices, order, count);
    for (int i = 0; i < count; i++) {
        int d = choose_dimension(choices, &sharding, shape, axes[order[i]], even);
        if (d >= 0 && !MF_CHANCE(choices, "sdy.replicated_axis", 12))
            mf_push_in(&work->module->arena, &sharding.dimensions[d], axes[order[i]]);
    }
    return sharding;
}

/* A compiler must fold what decides a shape, and does not look through a constraint. */
static bool decides_shape(const mf_value *value, int *budget) {
    if (!mf_is_integer(value->type->element) || value->type->rank > 1 || --*budget < 0)
        return false;
    MF_EACH_USE (use, value) {
        const mf_op *user = use->user;
        MF_EACH (i, user->operands)
            if (user->operands.items[i] == use && mf_value_slot(&(mf_inference){user}, i))
                return true;
        if (user->results.count == 1 && decides_shape(mf_result(user, 0), budget))
            return true;
    }
    return false;
}

/* Each value has choices of its own, which stay the same when others come and go. */
static bool begin_value(distribution *work, const mf_value *value, int stream) {
    work->choices.state =
        mf_choices_from_seed(work->seed + (uint64_t)stream, (uint64_t)value->id).state;
    return mf_is_tensor(value->type) && mf_is_plain(value->type) &&
           mf_dims_product(mf_shape_of(value->type)) > 1 &&
           !decides_shape(value, &(int){MOST_FOLLOWED});
}

static void constrain(distribution *work, mf_value *value) {
    mf_choices *choices = &work->choices;
    mf_sharding sharding = choose_sharding(work, mf_shape_of(value->type), false);
    for (int d = 0; d < sharding.rank; d++)
        sharding.open |= (unsigned)MF_CHANCE(choices, "sdy.open", 10) << d;
    mf_op *op = mf_insert_new(value->op ? value->op->next : value->block->first,
                              "sdy.sharding_constraint", value->type, &value, 1);
    op->location = value->op ? value->op->location : op->location;
    mf_set_attr(op, "sharding", mf_sharding_attr(&work->module->arena, &sharding));
    mf_replace_uses(value, mf_result(op, 0));
    mf_set_use(op->operands.items[0], value);
}

/* A combiner works on scalars, and a manual body has no axis left. */
static void constrain_within(distribution *work, const mf_op *outer) {
    MF_EACH (i, outer->regions) {
        for (mf_op *op = outer->regions.items[i]->blocks.count ? mf_body(outer, i)->first : NULL,
                   *next;
             op; op = next) {
            next = op->next;
            if (op->def->flow.kind != MF_FLOW_NONE)
                constrain_within(work, op);
            MF_EACH (j, op->results)
                if (next && mf_result(op, j)->uses && begin_value(work, mf_result(op, j), 0) &&
                    mf_chance(&work->choices, work->percent))
                    constrain(work, mf_result(op, j));
        }
    }
}

static void annotate(distribution *work, mf_op *function, bool result, int index,
                     const mf_value *value) {
    mf_sharding sharding = choose_sharding(work, mf_shape_of(value->type), true);
    mf_set_boundary_attr(function, result, index, "sdy.sharding",
                         mf_sharding_attr(&work->module->arena, &sharding));
}

/* A donated argument must lie as its result does, and a wrapper would hide the entry's own. */
static bool has_free_boundary(const mf_case *test) {
    bool free = mf_streq(mf_symbol_name(test->entry), "main") &&
                !mf_attr_of(test->module->root, "mhlo.input_output_alias");
    MF_EACH (i, mf_entry_block(test)->arguments)
        free &= !mf_boundary_attr(test->entry, false, i, "tf.aliasing_output");
    return free;
}

/* A caller's arrays are split evenly, so a sharding that is not must be a constraint. */
static void shard_boundary(distribution *work, const mf_case *test) {
    mf_choices *choices = &work->choices;
    mf_values arguments = mf_entry_block(test)->arguments;
    const mf_op *exit = mf_return_of(test->entry);
    bool free = has_free_boundary(test);
    for (int i = 0; free && exit && i < exit->operands.count; i++)
        if (begin_value(work, mf_operand_value(exit, i), 1) && MF_CHANCE(choices, "sdy.result", 40))
            annotate(work, test->entry, true, i, mf_operand_value(exit, i));
    MF_EACH (i, arguments) {
        if (!begin_value(work, arguments.items[i], 0) || !MF_CHANCE(choices, "sdy.argument", 85))
            continue;
        if (free && MF_CHANCE(choices, "sdy.argument.even", 30))
            annotate(work, test->entry, false, i, arguments.items[i]);
        else
            constrain(work, arguments.items[i]);
    }
}

static const mf_op *find_manual(const mf_module *module) {
    MF_WALK (op, module->root)
        if (op->def->eval == mf_sdy_eval_manual || mf_hlo_is_manual_boundary(op))
            return op;
    return NULL;
}

bool mf_sdy_drop_shardings(mf_module *module) {
    if (find_manual(module))
        return false;
    mf_ops dropped = {0};
    MF_WALK (op, module->root) {
        if (mf_is_named(op, "sdy.mesh") || mf_is_named(op, "sdy.sharding_group") ||
            (mf_hlo_is_annotation(op) &&
             (mf_attr_of(op, "sharding") || mf_attr_of(op, "mhlo.sharding"))))
            mf_push(&dropped, op);
        for (const char *const *key = MF_WORDS("sdy.sharding", "mhlo.sharding"); *key; key++) {
            mf_remove_attr(op, *key);
            for (int i = 0; mf_has_trait(op, MF_FUNCTION) && i < mf_signature(op)->inputs.count;
                 i++)
                mf_set_boundary_attr(op, false, i, *key, NULL);
            for (int i = 0; mf_has_trait(op, MF_FUNCTION) && i < mf_signature(op)->results.count;
                 i++)
                mf_set_boundary_attr(op, true, i, *key, NULL);
        }
    }
    MF_EACH (i, dropped)
        mf_replace_op(dropped.items[i], mf_operand_values(dropped.items[i], 0));
    free(dropped.items);
    return true;
}

static void put_meshes_first(mf_module *module) {
    mf_block *top = mf_body(module->root, 0);
    mf_op *first = top->first;
    for (mf_op *op = first->next, *next; op; op = next) {
        next = op->next;
        if (mf_is_named(op, "sdy.mesh"))
            mf_move_before(op, first);
    }
}

mf_status mf_sdy_distribute(mf_case *test, int devices, mf_choices *choices, mf_error *error) {
    mf_module *module = test->module;
    const mf_op *manual = find_manual(module);
    /* JAX writes shardings even for one device, and Shardy takes no meshes of two sizes. */
    if (mf_count_partitions(module) == 1 && !mf_sdy_drop_shardings(module))
        return mf_fail_at(error, MF_UNSUPPORTED, manual,
                          "is written for one device, and cannot be spread over %d", devices);
    distribution work = {module, *choices, mf_choose_bits(choices)};
    work.meshes[work.mesh_count++] = mf_sdy_mesh_for(module, devices, choices);
    if (MF_CHANCE(choices, "sdy.second_mesh", 8))
        work.meshes[work.mesh_count++] = add_mesh(module, devices, choices);
    work.percent = MF_CHANCE(choices, "sdy.dense", 40)
                       ? MF_WEIGHT(choices, "sdy.constraint.dense", 70)
                       : MF_WEIGHT(choices, "sdy.constraint", 25);
    /* Manual code may call any function but the entry. */
    MF_EACH_OP (op, test->entry->block)
        if (op == test->entry || (!manual && mf_has_trait(op, MF_FUNCTION)))
            constrain_within(&work, op);
    shard_boundary(&work, test);
    put_meshes_first(module);
    mf_set_partitions(module, devices);
    return MF_OK;
}
