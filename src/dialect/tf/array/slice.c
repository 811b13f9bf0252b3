/* Slices, and the gradient of a strided one. */
#include "dialect/tf/array/slice.h"

#include "dialect/tf/generate.h"

static mf_status infer_slice(mf_inference *in) {
    mf_dims whole = mf_in_shape(in, 0), starts, sizes;
    MF_TRY(mf_read_ints(in, 1, 1, &starts));
    MF_TRY(mf_read_ints(in, 2, 1, &sizes));
    if (starts.count < 0 || sizes.count < 0)
        return mf_tf_give_rank(in, whole.count);
    MF_REQUIRE(in, starts.count == whole.count && sizes.count == whole.count,
               "needs a start and a size for each dimension");
    MF_EACH (d, whole) {
        int64_t start = starts.at[d],
                room = start == MF_DYNAMIC ? start : mf_dynamic_add(whole.at[d], -start);
        sizes.at[d] = sizes.at[d] == -1 ? room : sizes.at[d];
        MF_REQUIRE(
            in, (start == MF_DYNAMIC || start >= 0) && (room == MF_DYNAMIC || sizes.at[d] <= room),
            "reaches outside dimension %d", d);
    }
    return mf_give_port(in, sizes);
}

static mf_status compute_slice(mf_step *s) {
    mf_dims shape = mf_out_shape(s, 0);
    return mf_out_new(s, mf_slice(mf_arg(s, 0), mf_tensor_dims(mf_arg(s, 1)),
                                  mf_dims_filled(shape.count, 1), shape));
}

static bool generate_slice(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, MF_MAX_RANK);
    mf_dims starts = mf_value_shape(x), sizes = starts;
    MF_EACH (d, starts) {
        int64_t whole = starts.at[d];
        starts.at[d] = MF_GEN_CHANCE(gen, "tf.slice.from_start", 50)
                           ? 0
                           : mf_gen_between(gen, 0, MF_MAX(whole - 1, 0));
        int64_t room = whole - starts.at[d];
        sizes.at[d] = MF_GEN_CHANCE(gen, "tf.slice.partial", 50)
                          ? mf_gen_between(gen, room > 0, room)
                      : MF_GEN_CHANCE(gen, "tf.slice.explicit_size", 50) ? room
                                                                         : -1;
    }
    mf_element element = mf_tf_index_element(gen);
    mf_value *begin = mf_gen_ints(gen, element, starts);
    return MF_TF_EMIT(gen, kind, x, begin, mf_gen_ints(gen, element, sizes));
}

static bool is_masked(const mf_op *op, const char *mask, int entry) {
    return (uint64_t)mf_int_of(op, mask) >> entry & 1;
}

static void take(mf_tf_slice *slice, int64_t start, int64_t step, int64_t count, bool shrinks) {
    mf_dims_push(&slice->starts, start);
    mf_dims_push(&slice->steps, step);
    mf_dims_push(&slice->counts, count);
    if (!shrinks)
        mf_dims_push(&slice->shape, count);
}

/* As in Python: an end counts from the back if it is negative, and is then clamped. */
static int64_t clamp_end(int64_t end, int64_t size, int64_t step) {
    return MF_CLAMP(end < 0 ? end + size : end, step < 0 ? -1 : 0, size - (step < 0));
}

static mf_status take_entry(mf_inference *in, const mf_dims *entries, int i, int64_t size,
                            mf_tf_slice *slice) {
    int64_t begin = entries[0].at[i], end = entries[1].at[i], step = entries[2].at[i];
    bool from_edge = is_masked(in->op, "begin_mask", i), to_edge = is_masked(in->op, "end_mask", i),
         shrinks = is_masked(in->op, "shrink_axis_mask", i);
    MF_REQUIRE(in, step != 0, "needs strides that are not 0");
    if (size == MF_DYNAMIC || step == MF_DYNAMIC ||
        (begin == MF_DYNAMIC && (shrinks || !from_edge)) ||
        (end == MF_DYNAMIC && !to_edge && !shrinks)) {
        take(slice, MF_DYNAMIC, step, MF_DYNAMIC, shrinks);
    } else if (shrinks) {
        MF_REQUIRE(in, step > 0 && begin >= -size && begin < size, "has an index out of range");
        take(slice, begin < 0 ? begin + size : begin, 1, 1, true);
    } else {
        begin = clamp_end(from_edge ? (step > 0 ? 0 : MF_HUGE) : begin, size, step);
        end = clamp_end(to_edge ? (step > 0 ? MF_HUGE : -MF_HUGE) : end, size, step);
        int64_t span = step > 0 ? end - begin : begin - end,
                count = span > 0 ? (span - 1) / llabs(step) + 1 : 0;
        take(slice, count ? begin : 0, count > 1 ? step : 1, count, false);
    }
    return MF_OK;
}

mf_status mf_tf_plan_slice(mf_inference *in, mf_dims whole, mf_tf_slice *slice) {
    mf_dims entries[3];
    *slice = (mf_tf_slice){.shape.count = -1};
    for (int i = 0; i < 3; i++) {
        MF_TRY(mf_read_ints(in, i + 1, 1, &entries[i]));
        if (entries[i].count < 0)
            return MF_OK;
        MF_REQUIRE(in, entries[i].count == entries[0].count,
                   "needs as many ends and strides as begins");
    }
    int ellipses = 0, added = 0;
    MF_EACH (i, entries[0]) {
        ellipses += is_masked(in->op, "ellipsis_mask", i);
        added += is_masked(in->op, "new_axis_mask", i) && !is_masked(in->op, "ellipsis_mask", i);
    }
    int skipped = whole.count - (entries[0].count - added - ellipses);
    MF_REQUIRE(in, ellipses <= 1 && skipped >= 0,
               "has more entries than its operand has dimensions");
    MF_REQUIRE_ROOM(in, whole.count + added);
    slice->shape.count = 0;
    for (int i = 0; i <= entries[0].count; i++) {
        if (i == entries[0].count || is_masked(in->op, "ellipsis_mask", i))
            for (; skipped > 0; skipped--)
                take(slice, 0, 1, whole.at[slice->starts.count], false);
        else if (is_masked(in->op, "new_axis_mask", i))
            mf_dims_push(&slice->shape, 1);
        else
            MF_TRY(take_entry(in, entries, i, whole.at[slice->starts.count], slice));
    }
    return MF_OK;
}

static mf_status infer_strided(mf_inference *in) {
    mf_tf_slice slice;
    MF_TRY(mf_tf_plan_slice(in, mf_in_shape(in, 0), &slice));
    return mf_give_port(in, slice.shape);
}

static mf_view view_of(const mf_tf_slice *slice, mf_dims whole) {
    mf_view view = mf_window(whole, slice->starts);
    MF_EACH (d, whole)
        view.strides.at[d] *= slice->steps.at[d];
    return view;
}

static mf_status compute_strided(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_inference in = mf_recheck(s);
    mf_tf_slice slice;
    if (mf_tf_int(s->op, "offset"))
        return mf_unsupported(s, "ends that are offsets");
    MF_TRY(mf_tf_plan_slice(&in, x->shape, &slice));
    mf_term taken = mf_keep(s, mf_read_view(x, view_of(&slice, x->shape), slice.counts));
    return mf_out(s, reshaped(s, taken, slice.shape));
}

static mf_status compute_gradient(mf_step *s) {
    mf_term gradient = mf_arg(s, 4);
    mf_dims whole = mf_out_shape(s, 0);
    mf_inference in = mf_recheck(s);
    mf_tf_slice slice;
    MF_TRY(mf_tf_plan_slice(&in, whole, &slice));
    MF_CHECK(s, mf_dims_equal(slice.shape, gradient->shape), "has a gradient of the wrong shape");
    mf_tensor *result = mf_tensor_new(gradient->element, whole);
    mf_copy(result, view_of(&slice, whole), gradient, (mf_view){0, mf_strides(slice.counts)},
            slice.counts);
    return mf_out_new(s, result);
}

enum { BEGIN, END, ELLIPSIS, NEW_AXIS, SHRINK, MASKS };

static void choose_entry(mf_gen *gen, int64_t size, mf_dims *entries, int64_t *masks) {
    int bit = 1 << entries[0].count;
    int64_t step = MF_GEN_CHANCE(gen, "tf.slice.unit_stride", 65) ? 1 : mf_gen_between(gen, 1, 3);
    int64_t first = mf_gen_between(gen, 0, MF_MAX(size - 1, 0)),
            last = mf_gen_between(gen, first, size);
    bool shrinks = MF_GEN_CHANCE(gen, "tf.slice.shrinks", 15),
         backwards = !shrinks && MF_GEN_CHANCE(gen, "tf.slice.backwards", 20);
    int64_t begin = backwards ? last : first, end = backwards ? first - 1 : last + 1;
    mf_dims_push(&entries[0],
                 MF_GEN_CHANCE(gen, "tf.slice.negative_begin", 25) ? begin - size : begin);
    mf_dims_push(&entries[1],
                 shrinks ? entries[0].at[entries[1].count] + 1
                 : end < 0 || (end < size && MF_GEN_CHANCE(gen, "tf.slice.negative_end", 25))
                     ? end - size
                     : end);
    mf_dims_push(&entries[2], shrinks ? 1 : backwards ? -step : step);
    masks[SHRINK] |= shrinks ? bit : 0;
    masks[BEGIN] |= !shrinks && MF_GEN_CHANCE(gen, "tf.slice.begin_mask", 35) ? bit : 0;
    masks[END] |= !shrinks && MF_GEN_CHANCE(gen, "tf.slice.end_mask", 35) ? bit : 0;
}

static void add_marker(mf_dims *entries, int64_t *mask) {
    *mask |= 1 << entries[0].count;
    for (int i = 0; i < 3; i++)
        mf_dims_push(&entries[i], i == 2);
}

static bool generate_strided(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, 5);
    mf_dims whole = mf_value_shape(x), entries[3] = {{0}};
    int64_t masks[MASKS] = {0};
    for (int d = 0; d < whole.count && (!d || MF_GEN_CHANCE(gen, "tf.slice.next_axis", 85));) {
        if (MF_GEN_CHANCE(gen, "tf.slice.new_axis", 8) && entries[0].count < 6) {
            add_marker(entries, &masks[NEW_AXIS]);
        } else if (!masks[ELLIPSIS] && MF_GEN_CHANCE(gen, "tf.slice.ellipsis", 10)) {
            add_marker(entries, &masks[ELLIPSIS]);
            for (d = (int)mf_gen_between(gen, d, whole.count); d < whole.count; d++)
                choose_entry(gen, whole.at[d], entries, masks);
        } else {
            choose_entry(gen, whole.at[d++], entries, masks);
        }
    }
    bool gradient = kind->def->operands == 5;
    mf_element element = mf_tf_index_element(gen);
    mf_op *op = MF_TF_BEGIN(gen, "StridedSlice", x);
    for (int i = 0; i < 3; i++)
        mf_add_operand(op, mf_gen_ints(gen, element, entries[i]));
    for (int i = 0; i < MASKS; i++)
        mf_set_int(op, kind->def->attrs[i].name, masks[i]);
    mf_value *taken = mf_tf_emit(gen, op);
    if (!gradient || !taken)
        return taken;
    mf_op *back = MF_GEN_OP(gen, kind, mf_gen_ints(gen, element, whole), mf_operand_value(op, 1),
                            mf_operand_value(op, 2), mf_operand_value(op, 3), taken);
    back->attrs = mf_copy_fields(gen->arena, op->attrs);
    return mf_tf_emit(gen, back);
}

#define MASK_ATTRS                                                                                 \
    MF_ATTRS(MF_TF_NUMBER("begin_mask", 0), MF_TF_NUMBER("end_mask", 0),                           \
             MF_TF_NUMBER("ellipsis_mask", 0), MF_TF_NUMBER("new_axis_mask", 0),                   \
             MF_TF_NUMBER("shrink_axis_mask", 0))

const mf_op_def mf_tf_slice_ops[] = {
    {MF_TF_OP("Slice", 3, 1, "T Index Index > output:T", infer_slice, compute_slice),
     .traits = MF_ON_STRINGS, .shape_operands = 6, MF_TF_MADE_BY(generate_slice, 8)},
    {MF_TF_OP("StridedSlice", 4, 1, "T Index Index Index > output:T", infer_strided,
              compute_strided),
     .traits = MF_ON_STRINGS, .shape_operands = 14, .attrs = MASK_ATTRS,
     MF_TF_MADE_BY(generate_strided, 12)},
    {MF_TF_OP("StridedSliceGrad", 5, 1, "Index Index Index Index T > output:T", mf_tf_infer_sized,
              compute_gradient),
     .shape_operands = 15, .attrs = MASK_ATTRS, MF_TF_MADE_BY(generate_strided, 1)},
    {0},
};
