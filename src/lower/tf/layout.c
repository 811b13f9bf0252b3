/* Ops that only move elements, and control flow. */
#include "dialect/stablehlo/stablehlo.h"
#include "dialect/tf/array/indexing.h"
#include "dialect/tf/array/slice.h"
#include "lower/tf/lowering.h"

static void lower_constant(mf_tf_lowering *at) {
    mf_op *op = mf_insert_new(at->op, "stablehlo.constant", mf_result_type(at->op, 0), NULL, 0);
    mf_set_attr(op, "value", mf_attr_of(at->op, "value"));
    mf_hlo_give(at, mf_result(op, 0));
}

static void lower_identity(mf_tf_lowering *at) {
    MF_EACH (i, at->op->results)
        mf_hlo_give(at, mf_hlo_in(at, i));
}

static void lower_measure(mf_tf_lowering *at) {
    MF_EACH (i, at->op->results) {
        mf_dims shape = mf_hlo_shape(mf_hlo_in(at, i));
        const mf_type *type = mf_result_type(at->op, i);
        mf_scalar count = {.i = mf_is_named(at->op, "tf.Rank") ? shape.count
                                                               : mf_dims_product(shape)};
        mf_hlo_give(at, type->rank ? mf_hlo_constant(at, mf_shape_of(type),
                                                     mf_tensor_of_dims(type->element, shape))
                                   : mf_hlo_filled(at, type->element, MF_SCALAR_SHAPE, count));
    }
}

static void lower_broadcast(mf_tf_lowering *at) {
    bool fills = mf_is_named(at->op, "tf.Fill");
    mf_value *x = fills ? mf_hlo_reshaped(at, mf_hlo_in(at, 1), MF_SCALAR_SHAPE) : mf_hlo_in(at, 0);
    mf_hlo_give(at, mf_hlo_spread(at, x, mf_hlo_wanted(at)));
}

static void lower_select(mf_tf_lowering *at) {
    mf_value *yes = mf_hlo_in(at, 1), *condition = mf_hlo_in(at, 0);
    condition =
        mf_hlo_placed(at, condition, mf_dims_range(condition->type->rank), mf_hlo_shape(yes));
    mf_hlo_give(at, mf_hlo_selected(at, condition, yes, mf_hlo_in(at, 2)));
}

/* The row's formula names the op. */
static void lower_along_axes(mf_tf_lowering *at) {
    mf_value *x = mf_hlo_in(at, 0);
    mf_op *op = MF_HLO(at, at->row->formula, x, mf_hlo_wanted(at), x);
    mf_set_dims(op, op->def->attrs->name, mf_hlo_axes(at, 1, 0));
    mf_hlo_give(at, mf_result(op, 0));
}

static void lower_join(mf_tf_lowering *at) {
    bool packs = mf_is_named(at->op, "tf.Pack");
    mf_values parts = mf_operand_values(at->op, 0);
    mf_dims shape = mf_hlo_wanted(at);
    int axis = packs ? mf_wrap_axis(mf_int_of(at->op, "axis"), shape.count)
                     : (int)mf_hlo_axes(at, --parts.count, 0).at[0];
    for (int i = 0; packs && i < parts.count; i++)
        parts.items[i] =
            mf_hlo_reshaped(at, parts.items[i], mf_dims_splice(shape, axis, 1, MF_DIMS(1)));
    mf_op *op = mf_hlo_build(at, "concatenate", parts.items[0]->type->element, shape, parts.items,
                             parts.count);
    mf_set_int(op, "dimension", axis);
    mf_hlo_give(at, mf_result(op, 0));
}

static mf_value *sliced(mf_tf_lowering *at, mf_value *x, mf_dims starts, mf_dims steps,
                        mf_dims counts) {
    mf_op *op = MF_HLO(at, "slice", x, counts, x);
    mf_dims limits = starts;
    MF_EACH (d, limits)
        limits.at[d] += counts.at[d] ? (counts.at[d] - 1) * steps.at[d] + 1 : 0;
    mf_set_dims(op, "start_indices", starts);
    mf_set_dims(op, "limit_indices", limits);
    mf_set_dims(op, "strides", steps);
    return mf_result(op, 0);
}

static void lower_split(mf_tf_lowering *at) {
    bool unpacks = mf_is_named(at->op, "tf.Unpack");
    int whole = mf_is_named(at->op, "tf.Split");
    mf_value *x = mf_hlo_in(at, whole);
    mf_dims piece = mf_hlo_shape(x), starts = mf_dims_filled(piece.count, 0);
    int axis = unpacks ? mf_wrap_axis(mf_int_of(at->op, "axis"), piece.count)
                       : (int)mf_hlo_axes(at, whole ? 0 : 2, whole).at[0];
    MF_EACH (i, at->op->results) {
        piece.at[axis] = unpacks ? 1 : mf_hlo_wanted(at).at[axis];
        mf_hlo_give(at, sliced(at, x, starts, mf_dims_filled(piece.count, 1), piece));
        starts.at[axis] += piece.at[axis];
    }
}

static void lower_slice(mf_tf_lowering *at) {
    mf_dims shape = mf_hlo_wanted(at);
    mf_hlo_give(at, sliced(at, mf_hlo_in(at, 0), mf_hlo_ints(at, 1), mf_dims_filled(shape.count, 1),
                           shape));
}

/* Dimensions that are walked backwards are reversed first. */
static void lower_strided_slice(mf_tf_lowering *at) {
    mf_value *x = mf_hlo_in(at, 0);
    mf_inference in = mf_hlo_inference(at);
    mf_dims whole = mf_hlo_shape(x), backwards = {0};
    mf_tf_slice slice;
    mf_tf_plan_slice(&in, whole, &slice);
    MF_EACH (d, whole) {
        if (slice.steps.at[d] > 0)
            continue;
        mf_dims_push(&backwards, d);
        slice.starts.at[d] = whole.at[d] - 1 - slice.starts.at[d];
        slice.steps.at[d] *= -1;
    }
    if (backwards.count) {
        x = mf_result(MF_HLO(at, "reverse", x, whole, x), 0);
        mf_set_dims(x->op, "dimensions", backwards);
    }
    mf_hlo_give(at, sliced(at, x, slice.starts, slice.steps, slice.counts));
}

/* One dimension at a time, so that the rank grows only by one. */
static void lower_tile(mf_tf_lowering *at) {
    mf_value *x = mf_hlo_in(at, 0);
    mf_dims times = mf_hlo_ints(at, 1);
    MF_EACH (d, times) {
        mf_dims shape = mf_hlo_shape(x), wider = mf_dims_splice(shape, d, 0, MF_DIMS(times.at[d]));
        shape.at[d] *= times.at[d];
        if (times.at[d] != 1)
            x = mf_hlo_reshaped(
                at, mf_hlo_placed(at, x, mf_dims_others(wider.count, MF_DIMS(d)), wider), shape);
    }
    mf_hlo_give(at, x);
}

static void lower_pad(mf_tf_lowering *at) {
    mf_value *x = mf_hlo_in(at, 0);
    mf_inference in = mf_hlo_inference(at);
    mf_dims ends[2];
    mf_tf_read_pairs(&in, 1, x->type->rank, ends);
    mf_value *filler = at->op->operands.count > 2
                           ? mf_hlo_reshaped(at, mf_hlo_in(at, 2), MF_SCALAR_SHAPE)
                           : mf_hlo_filled(at, x->type->element, MF_SCALAR_SHAPE, (mf_scalar){0});
    mf_op *op = MF_HLO(at, "pad", x, mf_hlo_wanted(at), x, filler);
    mf_set_dims(op, "edge_padding_low", ends[0]);
    mf_set_dims(op, "edge_padding_high", ends[1]);
    mf_set_dims(op, "interior_padding", mf_dims_filled(x->type->rank, 0));
    mf_hlo_give(at, mf_result(op, 0));
}

/* `picked` are the operand's dimensions that the indices address. */
static mf_value *gathered(mf_tf_lowering *at, mf_dims picked, mf_dims offsets, int batches,
                          int index_dimension) {
    mf_value *x = mf_hlo_in(at, 0);
    mf_op *op = MF_HLO(at, "gather", x, mf_hlo_wanted(at), x, mf_hlo_in(at, 1));
    mf_dims sizes = mf_hlo_shape(x), batching = mf_dims_range(batches),
            ones = mf_dims_join(batching, picked);
    MF_EACH (d, ones)
        sizes.at[ones.at[d]] = MF_MIN(sizes.at[ones.at[d]], 1);
    mf_hlo_set_record(
        op, "dimension_numbers",
        (mf_dims[]){offsets, picked, batching, batching, picked, {-1, {index_dimension}}}, 6);
    mf_set_dims(op, "slice_sizes", sizes);
    return mf_result(op, 0);
}

static void lower_gather(mf_tf_lowering *at) {
    int rank = mf_hlo_wanted(at).count, indices = mf_operand_type(at->op, 1)->rank;
    int axis = at->op->operands.count > 2 ? (int)mf_hlo_axes(at, 2, 0).at[0] : 0;
    int batches = mf_wrap_axis(mf_tf_int(at->op, "batch_dims"), indices);
    mf_dims all = mf_dims_range(rank);
    mf_hlo_give(at, gathered(at, MF_DIMS(axis),
                             mf_dims_join(mf_dims_part(all, batches, axis),
                                          mf_dims_part(all, axis + indices - batches, rank)),
                             batches, indices));
}

/* For each slice that GatherNd reads, whether all of its indices are in range. */
static mf_value *are_in_range(mf_tf_lowering *at) {
    mf_value *indices = mf_hlo_converted(at, mf_hlo_in(at, 1), MF_I64);
    mf_dims shape = mf_hlo_shape(indices), whole = mf_hlo_shape(mf_hlo_in(at, 0));
    int last = shape.count - 1;
    whole.count = (int)shape.at[last];
    mf_value *sizes = mf_hlo_constant(at, MF_DIMS(whole.count), mf_tensor_of_dims(MF_I64, whole));
    mf_value *below = mf_hlo_compared(at, "LT", indices, mf_hlo_spread(at, sizes, shape));
    mf_value *above =
        mf_hlo_compared(at, "GE", indices, mf_hlo_filled(at, MF_I64, shape, (mf_scalar){0}));
    return mf_hlo_reduced(at, "and", mf_hlo_binary(at, "and", below, above), MF_DIMS(last));
}

/* A gather clamps an index where GatherNd may have to give zeros. A scatter skips it already. */
static void lower_gather_slices(mf_tf_lowering *at) {
    mf_dims indices = mf_hlo_shape(mf_hlo_in(at, 1)), shape = mf_hlo_wanted(at);
    int last = indices.count - 1;
    mf_value *slices =
        gathered(at, mf_dims_range((int)indices.at[last]),
                 mf_dims_part(mf_dims_range(shape.count), last, shape.count), 0, last);
    if (mf_tf_ignores_bad_indices(at->op)) {
        mf_value *good = mf_hlo_placed(at, are_in_range(at), mf_dims_range(last), shape);
        mf_value *zero = mf_hlo_filled(at, slices->type->element, shape, (mf_scalar){0});
        slices = mf_hlo_selected(at, good, slices, zero);
    }
    mf_hlo_give(at, slices);
}

static void lower_scatter(mf_tf_lowering *at) {
    int first = !mf_is_named(at->op, "tf.ScatterNd");
    mf_value *indices = mf_hlo_in(at, first), *updates = mf_hlo_in(at, first + 1);
    mf_value *base =
        first ? mf_hlo_in(at, 0)
              : mf_hlo_filled(at, updates->type->element, mf_hlo_wanted(at), (mf_scalar){0});
    mf_op *op = MF_HLO(at, "scatter", base, mf_hlo_wanted(at), base, indices, updates);
    int last = indices->type->rank - 1, rank = updates->type->rank;
    mf_dims picked = mf_dims_range((int)indices->type->sizes[last]);
    mf_hlo_set_record(
        op, "scatter_dimension_numbers",
        (mf_dims[]){
            mf_dims_part(mf_dims_range(rank), last, rank), picked, {0}, {0}, picked, {-1, {last}}},
        6);
    mf_hlo_combine_with(at, op, at->row->formula);
    mf_hlo_give(at, mf_result(op, 0));
}

static void lower_one_hot(mf_tf_lowering *at) {
    mf_dims shape = mf_hlo_wanted(at);
    int axis = mf_wrap_axis(mf_int_of(at->op, "axis"), shape.count);
    mf_value *indices = mf_hlo_placed(at, mf_hlo_converted(at, mf_hlo_in(at, 0), MF_I64),
                                      mf_dims_others(shape.count, MF_DIMS(axis)), shape);
    mf_value *hot = mf_hlo_compared(at, "EQ", indices, mf_hlo_counting(at, MF_I64, shape, axis));
    mf_value *on = mf_hlo_spread(at, mf_hlo_in(at, 2), shape);
    mf_hlo_give(at, mf_hlo_selected(at, hot, on, mf_hlo_spread(at, mf_hlo_in(at, 3), shape)));
}

/* Its regions have been lowered, and are handed on. The row's formula names the op. */
static void lower_control(mf_tf_lowering *at) {
    mf_values operands = mf_operand_values(at->op, 0);
    mf_op *op = mf_insert_new(at->op, at->row->formula, NULL, operands.items, operands.count);
    MF_EACH (i, at->op->regions) {
        mf_block *block = mf_body(at->op, i);
        mf_values yields = mf_operand_values(block->last, 0);
        mf_insert_new(block->last, "stablehlo.return", NULL, yields.items,
                      mf_tf_control_of(at->op) == MF_TF_WHILE && i == 0 ? 1 : yields.count);
        mf_erase(block->last);
        mf_append_block(mf_add_region(op), block);
    }
    at->op->regions.count = 0;
    if (op->def->flow.callee)
        mf_set_attr(op, op->def->flow.callee, mf_attr_of(at->op, "f"));
    MF_EACH (i, at->op->results)
        mf_hlo_give(at, mf_add_result(op, mf_result_type(at->op, i)));
}

const mf_tf_lowering_row mf_tf_layout_rows[] = {
    {"Const", lower_constant},
    {"Identity IdentityN Snapshot StopGradient PreventGradient EnsureShape CheckNumerics "
     "PlaceholderWithDefault Reshape ExpandDims Squeeze NoOp Assert",
     lower_identity},
    {"Shape ShapeN Size Rank", lower_measure},
    {"BroadcastTo Fill", lower_broadcast},
    {"Select", lower_select},
    {"Transpose", lower_along_axes, "transpose"},
    {"ReverseV2", lower_along_axes, "reverse"},
    {"ConcatV2 Pack", lower_join},
    {"Split SplitV Unpack", lower_split},
    {"Slice", lower_slice},
    {"StridedSlice", lower_strided_slice},
    {"Tile", lower_tile},
    {"Pad PadV2", lower_pad},
    {"GatherV2 Gather", lower_gather},
    {"GatherNd", lower_gather_slices},
    {"TensorScatterUpdate", lower_scatter},
    {"TensorScatterAdd ScatterNd", lower_scatter, "add"},
    {"TensorScatterMax", lower_scatter, "maximum"},
    {"TensorScatterMin", lower_scatter, "minimum"},
    {"OneHot", lower_one_hot},
    {"WhileRegion", lower_control, "stablehlo.while"},
    {"IfRegion", lower_control, "stablehlo.if"},
    {"CaseRegion", lower_control, "stablehlo.case"},
    {"PartitionedCall StatefulPartitionedCall LegacyCall", lower_control, "func.call"},
    {0},
};
