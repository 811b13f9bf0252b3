/* Reading by indices, and the ops whose results have as many elements as their data says. */
#include "dialect/tf/array/indexing.h"
#include "dialect/tf/generate.h"

enum { UNSTATED, BY_DEVICE, FAIL, IGNORE };

const mf_attr_def mf_tf_bad_indices_policy = {"bad indices policy", MF_SPELL_STRING,
                                              MF_WORDS("", "DEFAULT", "ERROR", "IGNORE")};

bool mf_tf_ignores_bad_indices(const mf_op *op) {
    return mf_tf_int(op, "bad_indices_policy") == IGNORE;
}

mf_status mf_tf_gathered_shape(mf_inference *in, mf_dims whole, mf_dims indices, int64_t *axis,
                               int64_t *batches, mf_dims *shape) {
    *batches += *batches < 0 ? indices.count : 0;
    MF_TRY(mf_check_axis(in, axis, whole.count));
    MF_REQUIRE(in,
               *batches >= 0 && *batches <= MF_MIN(*axis, indices.count) &&
                   mf_shapes_compatible(mf_dims_part(whole, 0, (int)*batches),
                                        mf_dims_part(indices, 0, (int)*batches)),
               "has batch dimensions that do not fit");
    MF_REQUIRE_ROOM(in, whole.count - 1 + indices.count - *batches);
    *shape =
        mf_dims_splice(whole, (int)*axis, 1, mf_dims_part(indices, (int)*batches, indices.count));
    return MF_OK;
}

static mf_status check_index(mf_step *s, int64_t index, int64_t size) {
    MF_CHECK(s, index >= 0 && index < size, "has the index %lld, outside [0, %lld)",
             (long long)index, (long long)size);
    return MF_OK;
}

static int64_t count_between(mf_dims shape, int64_t first, int64_t end) {
    return mf_dims_product(mf_dims_part(shape, (int)first, (int)end));
}

mf_status mf_tf_axis_places(mf_step *s, mf_dims whole, int indices, int64_t axis, int64_t batches,
                            mf_tensor **places) {
    mf_term picks = mf_arg(s, indices);
    mf_inference in = mf_recheck(s);
    mf_dims shape;
    MF_TRY(mf_require_exact_ints(s, indices));
    MF_TRY(mf_tf_gathered_shape(&in, whole, picks->shape, &axis, &batches, &shape));
    MF_TRY(mf_new_places(s, shape, places));
    for (int64_t i = 0; i < picks->count; i++)
        MF_TRY(check_index(s, mf_get_index(picks, i), whole.at[axis]));
    int64_t outer = count_between(whole, batches, axis),
            inner = count_between(whole, axis + 1, whole.count),
            picked = count_between(picks->shape, batches, picks->shape.count);
    for (int64_t i = 0; i < (*places)->count; i++) {
        int64_t line = i / inner / picked, pick = line / outer * picked + i / inner % picked;
        places_of(*places)[i] =
            (line * whole.at[axis] + mf_get_index(picks, pick)) * inner + i % inner;
    }
    return MF_OK;
}

static mf_status infer_gather(mf_inference *in) {
    int64_t axis = mf_tf_int(in->op, "axis"), batches = mf_tf_int(in->op, "batch_dims");
    mf_dims shape;
    if (in->operands.count > 2)
        MF_TRY(mf_read_int(in, 2, &axis));
    if (axis == MF_DYNAMIC)
        return mf_infer_declared(in);
    MF_TRY(
        mf_tf_gathered_shape(in, mf_in_shape(in, 0), mf_in_shape(in, 1), &axis, &batches, &shape));
    return mf_give_port(in, shape);
}

static mf_status compute_gather(mf_step *s) {
    int64_t axis =
        s->op->operands.count > 2 ? mf_get_index(mf_arg(s, 2), 0) : mf_tf_int(s->op, "axis");
    mf_tensor *places;
    MF_TRY(mf_tf_axis_places(s, mf_arg(s, 0)->shape, 1, axis, mf_tf_int(s->op, "batch_dims"),
                             &places));
    return mf_out(s, mf_taken(s, mf_arg(s, 0), places));
}

static bool generate_gather(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, 4);
    mf_dims whole = mf_value_shape(x);
    bool newer = kind->def->operands > 2, has_axis = mf_find_spec(kind->def, mf_span_of("axis"));
    int axis = newer || has_axis ? mf_choose(gen->choices, whole.count) : 0;
    int batches =
        MF_GEN_CHANCE(gen, "tf.gather.batched", 30) ? mf_choose(gen->choices, axis + 1) : 0;
    mf_dims shape = mf_dims_part(whole, 0, batches);
    for (int more = mf_choose(gen->choices, 3); more > 0; more--)
        mf_dims_push(&shape, mf_gen_between(gen, 1, 4));
    mf_op *op = MF_GEN_OP(gen, kind, x, mf_tf_indices(gen, shape, whole.at[axis] - 1));
    if (op && (newer || has_axis)) {
        int64_t spelled = mf_tf_spell_axis(gen, axis, whole.count);
        if (newer)
            mf_add_operand(op, mf_gen_number(gen, MF_I32, (double)spelled));
        else
            mf_set_int(op, "axis", spelled);
        mf_set_int(op, "batch_dims", batches);
    }
    return mf_tf_emit(gen, op);
}

mf_status mf_tf_sliced_shape(mf_inference *in, mf_dims whole, mf_dims indices, mf_dims *shape) {
    MF_REQUIRE(in, indices.count > 0, "needs indices of rank 1 or more");
    int64_t depth = indices.at[--indices.count];
    MF_REQUIRE(in, depth <= whole.count, "has more indices than there are dimensions");
    *shape = (mf_dims){.count = -1};
    if (depth == MF_DYNAMIC)
        return MF_OK;
    MF_REQUIRE_ROOM(in, indices.count + whole.count - depth);
    *shape = mf_dims_splice(whole, 0, (int)depth, indices);
    return MF_OK;
}

mf_status mf_tf_slice_places(mf_step *s, mf_dims whole, int indices, mf_tensor **places) {
    mf_term picks = mf_arg(s, indices);
    mf_inference in = mf_recheck(s);
    mf_dims shape, strides = mf_strides(whole);
    MF_TRY(mf_require_exact_ints(s, indices));
    MF_TRY(mf_tf_sliced_shape(&in, whole, picks->shape, &shape));
    MF_TRY(mf_new_places(s, shape, places));
    int64_t depth = picks->shape.at[picks->shape.count - 1],
            inner = count_between(whole, depth, whole.count);
    for (int64_t i = 0; i < picks->count && !mf_tf_ignores_bad_indices(s->op); i++)
        MF_TRY(check_index(s, mf_get_index(picks, i), whole.at[i % depth]));
    for (int64_t i = 0; i < (*places)->count; i++) {
        int64_t place = i % inner;
        for (int64_t d = 0; d < depth && place != MF_PADDING; d++) {
            int64_t index = mf_get_index(picks, i / inner * depth + d);
            place = index < 0 || index >= whole.at[d] ? MF_PADDING : place + index * strides.at[d];
        }
        places_of(*places)[i] = place;
    }
    return MF_OK;
}

static mf_status infer_gather_slices(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_tf_sliced_shape(in, mf_in_shape(in, 0), mf_in_shape(in, 1), &shape));
    return mf_give_port(in, shape);
}

static mf_status compute_gather_slices(mf_step *s) {
    mf_tensor *places;
    MF_TRY(mf_tf_slice_places(s, mf_arg(s, 0)->shape, 1, &places));
    return mf_out(s, mf_taken(s, mf_arg(s, 0), places));
}

mf_value *mf_tf_slice_indices(mf_gen *gen, mf_dims whole, int least_rank, mf_dims *sliced) {
    int depth = (int)mf_gen_between(gen, 1, whole.count);
    int64_t least = MF_HUGE;
    mf_dims shape = {0};
    for (int rank = (int)mf_gen_between(gen, least_rank, 3); rank > 1; rank--)
        mf_dims_push(&shape, mf_gen_between(gen, 1, 3));
    for (int d = 0; d < depth; d++)
        least = MF_MIN(least, whole.at[d]);
    *sliced = mf_dims_splice(whole, 0, depth, shape);
    return mf_tf_indices(gen, mf_dims_join(shape, MF_DIMS(depth)), least - 1);
}

static bool generate_gather_slices(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, 4);
    return MF_TF_EMIT(gen, kind, x, mf_tf_slice_indices(gen, mf_value_shape(x), 1, &(mf_dims){0}));
}

static mf_status infer_one_hot(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int64_t depth, axis = mf_int_of(in->op, "axis");
    MF_REQUIRE_ROOM(in, shape.count + 1);
    MF_TRY(mf_read_int(in, 1, &depth));
    MF_TRY(mf_check_axis(in, &axis, shape.count + 1));
    MF_REQUIRE_RANK(in, 2, 0, 0);
    MF_REQUIRE_RANK(in, 3, 0, 0);
    return mf_give_port(in, mf_dims_splice(shape, (int)axis, 0, MF_DIMS(depth)));
}

static mf_status compute_one_hot(mf_step *s) {
    mf_dims shape = mf_out_shape(s, 0), column = shape;
    int axis = mf_wrap_axis(mf_int_of(s->op, "axis"), shape.count);
    MF_CHECK(s, mf_is_integer(mf_arg(s, 0)->element), "needs integers as indices");
    column.at[axis] = 1;
    mf_term classes = mf_keep(s, mf_iota(s->numerics, MF_I64, shape, axis));
    mf_term hot = mf_compared(s, MF_EQUAL, classes,
                              mf_converted(s, reshaped(s, mf_arg(s, 0), column), MF_I64));
    return mf_out(s, mf_selected(s, hot, mf_arg(s, 2), mf_arg(s, 3)));
}

static bool generate_one_hot(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *on = mf_tf_pick(gen, kind, 0, 0);
    mf_dims shape = mf_gen_shape(gen, mf_choose(gen->choices, 3));
    int64_t depth = mf_gen_between(gen, 1, 4);
    const mf_type *type = mf_tensor_type(gen->arena, mf_tf_index_element(gen), shape);
    mf_op *op = MF_GEN_OP(gen, kind, mf_gen_fresh(gen, type, MF_WHOLE(-1, depth)));
    mf_add_operand(op, mf_gen_number(gen, MF_I32, (double)depth));
    mf_add_operand(op, on);
    mf_add_operand(op, mf_gen_typed(gen, on->type));
    mf_set_int(op, "axis", mf_gen_between(gen, -1, shape.count));
    return mf_tf_emit(gen, op);
}

static mf_status infer_where(mf_inference *in) {
    return mf_give_port(in, MF_DIMS(MF_DYNAMIC, mf_in(in, 0)->rank));
}

static mf_status compute_where(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_term flags = mf_is_bool(x->element) ? x : stands(s, x, ~(mf_relations)MF_EQUAL, 0);
    MF_TRY(mf_decide(s->frame, s->op, flags, "a condition", &(mf_scalar){0}));
    int64_t count = 0, next = 0;
    for (int64_t i = 0; i < flags->count; i++)
        count += (int64_t)mf_get_bits(flags, i);
    mf_tensor *places;
    MF_TRY(mf_new_places(s, MF_DIMS(count, x->shape.count), &places));
    for (int64_t i = 0; i < flags->count; i++) {
        mf_dims index = mf_get_bits(flags, i) ? mf_index_at(x->shape, i) : MF_SCALAR_SHAPE;
        MF_EACH (d, index)
            places_of(places)[next++] = index.at[d];
    }
    return mf_out(s, places);
}

/* As boolean_mask does, and often back to a static shape. */
static bool generate_where(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_gen_pick(gen, MF_REALS, 1, 4);
    mf_value *mask = mf_gen_typed(gen, mf_with_element(gen->arena, x->type, MF_I1));
    mf_value *places =
        MF_TF_EMIT(gen, kind, MF_GEN_CHANCE(gen, "tf.gather.where_mask", 80) ? mask : x);
    mf_value *picked = MF_GEN_CHANCE(gen, "tf.gather.where_gathers", 70)
                           ? MF_TF_GEN(gen, "GatherNd", x, places)
                           : NULL;
    if (picked && MF_GEN_CHANCE(gen, "tf.gather.where_scales", 50))
        picked = MF_TF_GEN(gen, "Mul", picked, mf_tf_shaped(gen, x, MF_SCALAR_SHAPE));
    if (picked && MF_GEN_CHANCE(gen, "tf.gather.where_sums", 70))
        MF_TF_GEN(gen, "Sum", picked, mf_gen_number(gen, MF_I32, 0));
    return places;
}

static mf_status infer_unique(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 1, 1);
    MF_TRY(mf_give_port(in, MF_DIMS(MF_DYNAMIC)));
    return mf_tf_infer_like_first(in);
}

static mf_status compute_unique(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_element element = mf_result_type(s->op, 1)->element;
    MF_CHECK(s, x->shape.count == 1 && mf_is_integer(element),
             "needs a vector, and gives integers");
    MF_TRY(mf_decide(s->frame, s->op, x, "an element", &(mf_scalar){0}));
    mf_tensor *firsts, *numbers = mf_keep(s, mf_tensor_new(element, x->shape));
    MF_TRY(mf_new_places(s, x->shape, &firsts));
    mf_map seen = {0};
    int64_t count = 0;
    for (int64_t i = 0; i < x->count; i++) {
        mf_scalar *key = MF_NEW(&s->arena, mf_scalar);
        *key = mf_get(x, i);
        if (mf_is_inexact(x->element) && key->f == 0)
            key->f = 0;
        else if (mf_is_inexact(x->element) && !(fabs(key->f) >= mf_format_of(x->element)->tiny))
            return mf_fail_at(s->frame->error, MF_UNDECIDED, s->op, "has a NaN or a subnormal");
        void **slot = mf_map_slot(&s->arena, &seen, (mf_span){(const char *)key, sizeof *key});
        if (!*slot) {
            places_of(firsts)[count] = i;
            *slot = &places_of(firsts)[count++];
        }
        mf_set(numbers, i, (mf_scalar){.i = (int64_t *)*slot - places_of(firsts)});
    }
    mf_out(s, mf_taken(s, x, mf_keep(s, mf_slice(firsts, MF_DIMS(0), MF_DIMS(1), MF_DIMS(count)))));
    return mf_out(s, numbers);
}

static bool generate_unique(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = MF_GEN_OP(gen, kind, mf_tf_pick(gen, kind, 1, 1));
    return mf_tf_emit_as(gen, op, 2, mf_tf_index_element(gen));
}

const mf_op_def mf_tf_gather_ops[] = {
    {MF_TF_OP("Gather", 2, 1, "Tparams Tindices > output:Tparams", infer_gather, compute_gather),
     .traits = MF_MAY_BE_UNDEFINED | MF_ON_STRINGS, MF_TF_MADE_BY(generate_gather, 1)},
    {MF_TF_OP("GatherV2", 3, 1, "Tparams Tindices Taxis > output:Tparams", infer_gather,
              compute_gather),
     .traits = MF_ON_STRINGS, .shape_operands = 4, .attrs = MF_ATTRS(MF_TF_NUMBER("batch_dims", 0)),
     MF_TF_MADE_BY(generate_gather, 8)},
    {MF_TF_OP("GatherNd", 2, 1, "Tparams Tindices > output:Tparams", infer_gather_slices,
              compute_gather_slices),
     .traits = MF_MAY_BE_UNDEFINED | MF_ON_STRINGS, .attrs = MF_TF_BAD_INDICES_ATTRS,
     MF_TF_MADE_BY(generate_gather_slices, 4)},
    {MF_TF_OP("OneHot", 4, 1, "TI =i32 T T > output:T", infer_one_hot, compute_one_hot),
     .shape_operands = 2, .attrs = MF_ATTRS(MF_TF_NUMBER("axis", -1)),
     MF_TF_MADE_BY(generate_one_hot, 3)},
    {MF_TF_OP("Where", 1, 1, "T > index:=i64", infer_where, compute_where), .traits = MF_OWN_SHAPES,
     MF_TF_MADE_BY(generate_where, 3)},
    {MF_TF_OP("Unique", 1, 2, "T > y:T idx:out_idx", infer_unique, compute_unique,
              MF_REALS | MF_STRINGS),
     .traits = MF_OWN_SHAPES | MF_ON_STRINGS, MF_TF_MADE_BY(generate_unique, 1)},
    {0},
};
