/* Generating manual computations, with collectives among the usual ops.
 *
 * While a body is being made, the generator's frame rehearses it as device 0. The finished op is
 * then run on the whole grid, as any op is before it is kept. */
#include "dialect/sdy/sdy.h"
#include "dialect/stablehlo/reduction/combiner.h"
#include "dialect/stablehlo/runtime/collective.h"
#include "tensor/layout.h"

enum { MOST_VALUES = 2 };

typedef struct {
    mf_gen *gen;
    mf_mesh mesh;
    mf_axes manual;
} region;

/* At least one, in any order. */
static mf_axes choose_axes(mf_gen *gen, mf_axes among) {
    mf_dims order = mf_gen_axes(gen, among.count, (int)mf_gen_between(gen, 1, among.count));
    mf_axes axes = {0};
    MF_EACH (i, order)
        mf_push_in(gen->arena, &axes, among.items[order.at[i]]);
    return axes;
}

static mf_op *begin_collective(const region *in, const char *name, mf_value *operand) {
    mf_op *op = MF_GEN_OP(in->gen, mf_gen_kind(in->gen, name), operand);
    const mf_dims one = {-1, {1}};
    if (op)
        mf_hlo_set_record(op, "channel_handle", (mf_dims[]){one, one}, 2);
    return op;
}

static mf_op *begin_in_groups(const region *in, const char *name, mf_value *operand, mf_axes axes) {
    mf_gen *gen = in->gen;
    mf_op *op = begin_collective(in, name, operand);
    if (!op)
        return NULL;
    mf_set_attr(op, "replica_groups",
                (MF_GEN_CHANCE(gen, "sdy.groups_as_axes", 30)
                     ? mf_group_axes_attr
                     : mf_group_table_attr)(gen->arena, &in->mesh, axes));
    if (mf_find_spec(op->def, mf_span_of("use_global_device_ids")))
        mf_set_attr(op, "use_global_device_ids",
                    mf_keep_attr(gen->arena, (mf_attr){.kind = MF_ATTR_UNIT}));
    if (op->def->regions) {
        const mf_op_kind *combiner = mf_hlo_choose_combiner(gen, operand->type->element);
        mf_hlo_add_combiner(op, &combiner, &operand->type->element, 1);
    }
    return op;
}

/* Pads dimension `d` to a multiple of `parts`. */
static mf_value *rounded_up(mf_gen *gen, mf_value *value, int d, int64_t parts) {
    mf_dims shape = mf_shape_of(value->type);
    shape.at[d] += (parts - shape.at[d] % parts) % parts;
    return mf_hlo_gen.adapt(gen, value, mf_with_shape(gen->arena, value->type, shape));
}

static mf_value *all_reduce(const region *in, mf_value *x, mf_axes axes) {
    return mf_gen_emit(in->gen, begin_in_groups(in, "all_reduce", x, axes));
}

static mf_value *all_gather(const region *in, mf_value *x, mf_axes axes) {
    mf_gen *gen = in->gen;
    mf_dims shape = mf_shape_of(x->type);
    int d = mf_choose(gen->choices, shape.count);
    mf_op *op = begin_in_groups(in, "all_gather", x, axes);
    mf_set_int(op, "all_gather_dim", d);
    shape.at[d] *= mf_axes_size(axes);
    return mf_gen_emit_as(gen, op, mf_with_shape(gen->arena, x->type, shape));
}

static mf_value *reduce_scatter(const region *in, mf_value *x, mf_axes axes) {
    mf_gen *gen = in->gen;
    int d = mf_choose(gen->choices, x->type->rank);
    x = rounded_up(gen, x, d, mf_axes_size(axes));
    if (!x)
        return NULL;
    mf_op *op = begin_in_groups(in, "reduce_scatter", x, axes);
    mf_dims shape = mf_shape_of(x->type);
    mf_set_int(op, "scatter_dimension", d);
    shape.at[d] /= mf_axes_size(axes);
    return mf_gen_emit_as(gen, op, mf_with_shape(gen->arena, x->type, shape));
}

static mf_value *all_to_all(const region *in, mf_value *x, mf_axes axes) {
    mf_gen *gen = in->gen;
    int rank = x->type->rank, d = mf_choose(gen->choices, rank);
    mf_op *op = begin_in_groups(in, "all_to_all", rounded_up(gen, x, d, mf_axes_size(axes)), axes);
    if (!op)
        return NULL;
    mf_set_int(op, "split_dimension", d);
    mf_set_int(op, "concat_dimension", mf_choose(gen->choices, rank));
    mf_set_int(op, "split_count", mf_axes_size(axes));
    return mf_gen_emit(gen, op);
}

/* A shift or any permutation along the axes. The last of each group may send nothing. */
static mf_value *permute(const region *in, mf_value *x, mf_axes axes) {
    mf_gen *gen = in->gen;
    const mf_mesh *mesh = &in->mesh;
    int size = mf_axes_size(axes), senders = size - MF_GEN_CHANCE(gen, "sdy.permute.partly", 30);
    int64_t targets[MF_MOST_DEVICES], shift = mf_gen_between(gen, 1, size - 1), filled = 0;
    for (int i = 0; i < size; i++)
        targets[i] = (i + shift) % size;
    if (MF_GEN_CHANCE(gen, "sdy.permute.any", 30))
        mf_choose_order(gen->choices, targets, size);
    mf_tensor *pairs = mf_release_with(
        gen->arena,
        mf_tensor_new(MF_I64, MF_DIMS((int64_t)mf_mesh_size(mesh) / size * senders, 2)));
    for (int from = 0; from < mf_mesh_size(mesh); from++) {
        int index = mf_index_along(mesh, axes, from),
            ends[] = {from, mf_move_along(mesh, axes, from, (int)targets[index])};
        for (int end = 0; end < 2 && index < senders; end++)
            mf_set(pairs, filled++, (mf_scalar){.i = mf_device_at(mesh, ends[end])});
    }
    mf_op *op = begin_collective(in, "collective_permute", x);
    mf_set_attr(op, "source_target_pairs",
                mf_dense_attr(gen->arena, mf_tensor_type(gen->arena, MF_I64, pairs->shape), pairs));
    return mf_gen_emit(gen, op);
}

static mf_value *add_own_id(const region *in, mf_value *x, mf_axes axes) {
    mf_gen *gen = in->gen;
    mf_value *id = mf_gen_emit(gen, mf_gen_op_of(gen, mf_gen_kind(gen, "partition_id"), NULL, 0));
    id = mf_hlo_convert(gen, id, x->type->element);
    return MF_GEN(gen, "add", x, mf_hlo_broadcast(gen, id, (mf_dims){0}, mf_shape_of(x->type)));
}

/* Passes a value on a few times and sums what comes by, as a collective matmul does. */
static mf_value *circulate(const region *in, mf_value *x, mf_axes axes) {
    mf_gen *gen = in->gen;
    mf_value *carried[] = {mf_gen_number(gen, MF_I32, 0), x, x};
    mf_op *op = mf_gen_op_of(gen, mf_gen_kind(gen, "while"), carried, MF_COUNT(carried));
    mf_scope outer = mf_gen_enter(gen, op, carried, MF_COUNT(carried));
    mf_value *trips = mf_gen_number(gen, MF_I32, (double)mf_gen_between(gen, 1, 4));
    mf_value *holds = mf_hlo_compare(gen, MF_HLO_LT, gen->scope.block->arguments.items[0], trips);
    if (!mf_hlo_leave(gen, outer, &holds, 1))
        return NULL;
    mf_gen_enter(gen, op, carried, MF_COUNT(carried));
    mf_value **arguments = gen->scope.block->arguments.items;
    carried[0] = MF_GEN(gen, "add", arguments[0], mf_gen_number(gen, MF_I32, 1));
    carried[1] = permute(in, arguments[1], axes);
    mf_value *term = carried[1] && MF_GEN_CHANCE(gen, "sdy.circulate.reduces", 30)
                         ? all_reduce(in, carried[1], axes)
                         : carried[1];
    carried[2] = MF_GEN(gen, "add", arguments[2], term);
    return mf_hlo_leave(gen, outer, carried, MF_COUNT(carried)) && mf_gen_emit(gen, op)
               ? mf_result(op, 2)
               : NULL;
}

static bool add_collective(mf_gen *gen, void *context) {
    static mf_value *(*const makers[])(const region *, mf_value *, mf_axes) = {
        all_reduce, all_reduce, all_reduce, all_gather, all_gather, reduce_scatter, reduce_scatter,
        all_to_all, all_to_all, permute,    permute,    add_own_id, circulate};
    const region *in = context;
    mf_value *x = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, MF_MAX_RANK);
    mf_axes axes = choose_axes(gen, in->manual);
    /* With an axis left to it, XLA's partitioner takes only this one. */
    if (in->manual.count < in->mesh.axes.count)
        return all_reduce(in, x, axes);
    return MF_CHOOSE_FROM(gen->choices, makers)(in, x, axes);
}

/* Each manual axis splits some dimension or, with the given chance, none. */
static mf_sharding choose_manual_sharding(const region *in, int rank, int replicated_percent) {
    mf_gen *gen = in->gen;
    mf_sharding sharding = {in->mesh, rank};
    mf_dims order = mf_gen_axes(gen, in->manual.count, in->manual.count);
    MF_EACH (i, order) {
        mf_axes *axes = &sharding.dimensions[mf_choose(gen->choices, rank)];
        if (!mf_gen_chance(gen, replicated_percent))
            mf_push_in(gen->arena, axes, in->manual.items[order.at[i]]);
    }
    return sharding;
}

static mf_value *choose_operand(const region *in, mf_shardings *shardings) {
    mf_gen *gen = in->gen;
    mf_value *x = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, MF_MAX_RANK);
    mf_sharding sharding =
        choose_manual_sharding(in, x->type->rank, MF_WEIGHT(gen->choices, "sdy.manual.whole", 15));
    for (int d = 0; x && d < sharding.rank; d++)
        x = rounded_up(gen, x, d, mf_axes_size(sharding.dimensions[d]));
    mf_push_in(gen->arena, shardings, sharding);
    return x && mf_dims_product(mf_shape_of(x->type)) ? x : NULL;
}

static void add_tile_argument(mf_gen *gen, const mf_value *whole, const mf_sharding *sharding) {
    mf_dims shape = mf_shape_of(whole->type);
    MF_EACH (d, shape)
        shape.at[d] /= mf_axes_size(sharding->dimensions[d]);
    mf_value *argument =
        mf_add_argument(gen->scope.block, mf_with_shape(gen->arena, whole->type, shape));
    mf_bind(&gen->frame, argument,
            mf_slice(mf_gen_contents(gen, whole), mf_dims_filled(shape.count, 0),
                     mf_dims_filled(shape.count, 1), shape));
    mf_push(&gen->pool, argument);
}

/* A result is split along every manual axis, or else is first summed along all of them. */
static mf_value *choose_result(const region *in, mf_shardings *shardings) {
    mf_gen *gen = in->gen;
    mf_value *x = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, MF_MAX_RANK);
    bool summed = MF_GEN_CHANCE(gen, "sdy.manual.summed", 20);
    mf_sharding sharding = choose_manual_sharding(in, x->type->rank, summed ? 100 : 0);
    mf_push_in(gen->arena, shardings, sharding);
    return !mf_dims_product(mf_shape_of(x->type)) ? NULL
           : summed                               ? all_reduce(in, x, in->manual)
                                                  : x;
}

static bool add_body(region *in, mf_op *op, mf_shardings operands) {
    mf_gen *gen = in->gen;
    mf_scope outer = mf_gen_enter(gen, op, NULL, 0);
    MF_EACH (i, operands)
        add_tile_argument(gen, mf_operand_value(op, i), &operands.items[i]);
    for (int64_t rounds = mf_gen_between(gen, 1, 3); rounds > 0; rounds--) {
        mf_gen_steps(gen, (int)mf_gen_between(gen, 0, 2));
        mf_gen_try(gen, add_collective, in);
    }
    mf_gen_steps(gen, (int)mf_gen_between(gen, 0, 1));
    mf_shardings shardings = {0};
    mf_value *results[MOST_VALUES];
    int count = 1 + MF_GEN_CHANCE(gen, "sdy.manual.two_results", 25);
    for (int i = 0; i < count; i++)
        results[i] = choose_result(in, &shardings);
    mf_set_attr(op, "out_shardings", mf_shardings_attr(gen->arena, shardings));
    return mf_gen_leave(gen, outer,
                        mf_gen_op_of(gen, mf_gen_kind(gen, "sdy.return"), results, count));
}

static bool add_manual(mf_gen *gen, const mf_op_kind *unused) {
    int devices = gen->options->placer->devices;
    region in = {gen, mf_sdy_mesh_for(gen->module, devices, gen->choices)};
    int free_axis = in.mesh.axes.count > 1 && MF_GEN_CHANCE(gen, "sdy.manual.partly", 15)
                        ? mf_choose(gen->choices, in.mesh.axes.count)
                        : -1;
    MF_EACH (i, in.mesh.axes)
        if (i != free_axis)
            mf_push_in(gen->arena, &in.manual, mf_whole_axis(&in.mesh, i));
    mf_shardings shardings = {0};
    mf_value *operands[MOST_VALUES];
    int count = 1 + MF_GEN_CHANCE(gen, "sdy.manual.two_operands", 35);
    for (int i = 0; i < count; i++)
        operands[i] = choose_operand(&in, &shardings);
    mf_op *op = mf_gen_op_of(gen, mf_gen_kind(gen, "sdy.manual_computation"), operands, count);
    if (!op)
        return false;
    mf_set_attr(op, "in_shardings", mf_shardings_attr(gen->arena, shardings));
    mf_set_attr(op, "manual_axes", mf_manual_axes_attr(gen->arena, &in.mesh, in.manual));
    mf_device stand_in = {&(mf_grid){1, devices}};
    gen->frame.device = &stand_in;
    bool made = add_body(&in, op, shardings);
    gen->frame.device = NULL;
    return made && mf_gen_emit(gen, op);
}

static void place(const mf_placer *placer, mf_case *test, mf_choices *choices) {
    mf_sdy_distribute(test, placer->devices, choices, &(mf_error){0});
}

mf_placer mf_sdy_placer(int devices) {
    return (mf_placer){devices, add_manual, place};
}
