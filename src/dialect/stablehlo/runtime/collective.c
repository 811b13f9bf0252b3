/* Ops that exchange data among processes, and the ids of a process. */
#include "dialect/stablehlo/runtime/collective.h"

#include "dialect/stablehlo/reduction/combiner.h"

static mf_status read_axis(mf_inference *in, const char *name, int operand, int *axis) {
    int64_t value = mf_int_of(in->op, name);
    MF_REQUIRE(in, value >= 0 && value < mf_in(in, operand)->rank,
               "%s must be a valid index of operand %d, but is %lld", name, operand,
               (long long)value);
    *axis = (int)value;
    return MF_OK;
}

static mf_status check_global_ids(mf_inference *in, int64_t least_channel) {
    int64_t channel = mf_hlo_channel_field(in->op, "handle");
    MF_REQUIRE(in, channel >= least_channel || !mf_attr_of(in->op, "use_global_device_ids"),
               "channel_id must be at least %lld when use_global_device_ids is set, but is %lld",
               (long long)least_channel, (long long)channel);
    return MF_OK;
}

/* The shape of an operand, with the size that its result declares along `axis`. One of the two
 * sizes is the other times the number of processes, which only the run knows. */
static mf_status resize_axis(mf_inference *in, int index, int axis, bool grows, mf_dims *shape) {
    const mf_type *result = mf_declared(in, index);
    *shape = mf_in_shape(in, index);
    MF_REQUIRE(in, result->rank == shape->count, "operand and result must have the same rank");
    int64_t part = grows ? shape->at[axis] : result->sizes[axis],
            whole = grows ? result->sizes[axis] : shape->at[axis];
    MF_REQUIRE(in, part != 0 && (grows || whole != 0), "dimension %d cannot have size zero", axis);
    MF_REQUIRE(in, part == MF_DYNAMIC || whole == MF_DYNAMIC || whole % part == 0,
               "dimension %d has size %lld, expected to be a multiple of %lld", axis,
               (long long)whole, (long long)part);
    shape->at[axis] = result->sizes[axis];
    return MF_OK;
}

static mf_status infer_all_gather(mf_inference *in) {
    MF_REQUIRE(in, in->operands.count == in->op->results.count,
               "requires the same number of operands and results");
    MF_TRY(check_global_ids(in, 0));
    MF_EACH (i, in->operands) {
        int axis = 0;
        mf_dims shape;
        MF_TRY(read_axis(in, "all_gather_dim", i, &axis));
        MF_TRY(resize_axis(in, i, axis, true, &shape));
        MF_TRY(mf_give_shaped(in, mf_in(in, i), shape));
    }
    return mf_hlo_check_groups(in, true, MF_DYNAMIC);
}

/* One body of two scalars serves every operand. */
static mf_status give_reduced(mf_inference *in, int operand, mf_dims shape) {
    const mf_block *body = mf_body(in->op, 0);
    MF_TRY(mf_hlo_give_combined(in, body, operand, 1, shape));
    MF_REQUIRE(in, body->arguments.items[0]->type->rank == 0, "its body must take scalars");
    return MF_OK;
}

/* With a dynamic root, the last operand names a process for each of the others. */
static mf_status count_data(mf_inference *in, int *count) {
    bool rooted = mf_attr_of(in->op, "has_dynamic_root");
    *count = in->operands.count - rooted;
    MF_REQUIRE(in, *count > 0, "requires at least one data operand");
    MF_REQUIRE(in,
               !rooted || mf_types_compatible(mf_in(in, *count),
                                              mf_tensor_type(in->arena, MF_I32, MF_DIMS(*count))),
               "its last operand must be a rank-1 i32 tensor with a root for each data operand");
    return MF_OK;
}

static mf_status infer_all_reduce(mf_inference *in) {
    int count;
    MF_TRY(count_data(in, &count));
    MF_TRY(mf_hlo_check_groups(in, false, MF_DYNAMIC));
    MF_TRY(check_global_ids(in, 1));
    for (int i = 0; i < count; i++)
        MF_TRY(give_reduced(in, i, mf_in_shape(in, i)));
    return MF_OK;
}

static mf_status infer_reduce_scatter(mf_inference *in) {
    int axis = 0;
    mf_dims shape;
    MF_TRY(mf_hlo_check_groups(in, true, MF_DYNAMIC));
    MF_TRY(check_global_ids(in, 1));
    MF_TRY(read_axis(in, "scatter_dimension", 0, &axis));
    MF_TRY(resize_axis(in, 0, axis, false, &shape));
    return give_reduced(in, 0, shape);
}

mf_status mf_hlo_infer_all_to_all(mf_inference *in) {
    int64_t count = mf_int_of(in->op, "split_count");
    MF_REQUIRE(in, count > 0, "split_count must be positive");
    MF_EACH (i, in->operands) {
        int split = 0, joined = 0;
        mf_dims shape = mf_in_shape(in, i);
        MF_TRY(read_axis(in, "split_dimension", i, &split));
        MF_TRY(read_axis(in, "concat_dimension", i, &joined));
        if (shape.at[split] != MF_DYNAMIC) {
            MF_REQUIRE(in, shape.at[split] % count == 0,
                       "split dimension has size %lld, expected to be a multiple of split_count "
                       "%lld",
                       (long long)shape.at[split], (long long)count);
            shape.at[split] /= count;
        }
        if (shape.at[joined] != MF_DYNAMIC)
            shape.at[joined] = mf_size_multiply(shape.at[joined], count);
        MF_TRY(mf_give_shaped(in, mf_in(in, i), shape));
    }
    return mf_hlo_check_groups(in, true, count);
}

static mf_status infer_broadcast(mf_inference *in) {
    int count;
    MF_TRY(count_data(in, &count));
    for (int i = 0; i < count; i++)
        mf_give(in, mf_in(in, i));
    return mf_hlo_check_partial_groups(in);
}

static mf_status infer_permute(mf_inference *in) {
    MF_TRY(mf_hlo_check_pairs(in));
    return mf_infer_operands(in);
}

static mf_status infer_id(mf_inference *in) {
    return mf_give(in, mf_tensor_type(in->arena, MF_UINT(32), MF_SCALAR_SHAPE));
}

enum { REPLICA, PARTITION };

static mf_status eval_id(mf_frame *frame, const mf_op *op) {
    const mf_device *device;
    MF_TRY(mf_hlo_find_device(frame, op, &device));
    int partitions = device->grid->partitions,
        id = op->def->variant == REPLICA ? device->id / partitions : device->id % partitions;
    return mf_yield(frame, op,
                    mf_tensor_filled(MF_UINT(32), MF_SCALAR_SHAPE, (mf_scalar){.i = id}));
}

#define GROUPS MF_HLO_REPLICA_GROUPS, MF_HLO_CHANNEL(MF_OPTIONAL)
#define FLAG(name)                                                                                 \
    { name, MF_AS_UNIT, MF_OPTIONAL }
#define GLOBAL_IDS FLAG("use_global_device_ids")
#define COMBINES (MF_EFFECTS | MF_CLOSED_REGIONS)

/* They have effects since other processes wait for them, and since folding one would bake in the
 * number of processes. */
const mf_op_def mf_hlo_collective_ops[] = {
    {"all_gather", .results = MF_MANY, .traits = MF_VARIADIC | MF_EFFECTS,
     .attrs = MF_ATTRS({"all_gather_dim", MF_AS_INT}, GROUPS, GLOBAL_IDS),
     .infer = infer_all_gather, .eval = mf_hlo_eval_all_gather},
    {"all_reduce", .results = MF_MANY, .regions = 1, .traits = MF_VARIADIC | COMBINES,
     .attrs = MF_ATTRS(GROUPS, GLOBAL_IDS), .infer = infer_all_reduce,
     .eval = mf_hlo_eval_all_reduce},
    {"reduce_scatter", .operands = 1, .results = 1, .regions = 1, .traits = COMBINES,
     .attrs = MF_ATTRS({"scatter_dimension", MF_AS_INT}, GROUPS, GLOBAL_IDS),
     .infer = infer_reduce_scatter, .eval = mf_hlo_eval_all_reduce},
    {"all_to_all", .results = MF_MANY, .traits = MF_VARIADIC | MF_EFFECTS,
     .attrs = MF_ATTRS({"split_dimension", MF_AS_INT}, {"concat_dimension", MF_AS_INT},
                       {"split_count", MF_AS_INT}, GROUPS),
     .infer = mf_hlo_infer_all_to_all, .eval = mf_hlo_eval_all_to_all},
    {"collective_broadcast", .results = MF_MANY, .traits = MF_VARIADIC | MF_EFFECTS,
     .attrs = MF_ATTRS(GROUPS, FLAG("has_dynamic_root")), .infer = infer_broadcast,
     .eval = mf_hlo_eval_collective_broadcast},
    {"collective_reduce", .results = MF_MANY, .regions = 1, .traits = MF_VARIADIC | COMBINES,
     .attrs = MF_ATTRS(GROUPS, GLOBAL_IDS, FLAG("has_dynamic_root")), .infer = infer_all_reduce,
     .eval = mf_hlo_eval_all_reduce},
    {"collective_permute", .operands = 1, .results = 1, .traits = MF_EFFECTS,
     .attrs = MF_ATTRS({"source_target_pairs", MF_AS_LITERAL}, MF_HLO_CHANNEL(MF_OPTIONAL)),
     .infer = infer_permute, .eval = mf_hlo_eval_permute},
    {"cross-replica-sum", .operands = 1, .results = 1, .traits = MF_EFFECTS,
     .attrs = MF_ATTRS({"replica_groups", MF_AS_LITERAL}), .infer = mf_infer_operands,
     .eval = mf_hlo_eval_all_reduce},
    {"replica_id", .results = 1, .traits = MF_EFFECTS, .syntax = "attrs :results",
     .infer = infer_id, .eval = eval_id, .variant = REPLICA},
    {"partition_id", .results = 1, .traits = MF_EFFECTS, .syntax = "attrs :results",
     .infer = infer_id, .eval = eval_id, .variant = PARTITION},
    {0},
};
