/* What is known of the results of one op: mostly what its row infers, and for a few integers what
 * its evaluator gives when the unknown ones are open. */
#include "dialect/tf/shapes/shapes.h"

enum { MOST_FOLLOWED = 2 * MF_MAX_RANK };

static bool is_followed(const mf_type *type) {
    return mf_is_tensor(type) && mf_is_plain(type) && mf_is_integer(type->element) &&
           mf_dims_product(mf_shape_of(type)) <= MOST_FOLLOWED;
}

static void found(mf_tf_shapes *shapes, const mf_op *op, int result, const mf_type *type) {
    mf_tf_fact_of(shapes, mf_result(op, result))->type =
        mf_tf_narrow(&shapes->module->arena, mf_result_type(op, result), type);
}

static const mf_type *type_at(const mf_tf_shapes *shapes, const mf_op *op, int operand) {
    return mf_tf_operand_fact(shapes, op, operand).type;
}

/* MF_DYNAMIC where an element is unknown. */
static mf_dims known_ints(const mf_tensor *contents) {
    mf_dims values = {.count = (int)contents->count};
    MF_EACH (d, values)
        values.at[d] =
            mf_bound_at(contents, d).state == MF_EXACT ? mf_get_index(contents, d) : MF_DYNAMIC;
    return values;
}

static const mf_tensor *partly_known(mf_tf_shapes *shapes, const mf_op *op, const mf_type *type,
                                     const int64_t *values) {
    mf_tensor *contents =
        mf_release_with(&shapes->arena, mf_tensor_new(type->element, mf_shape_of(type)));
    mf_bound unknown = mf_open(&(mf_numerics){MF_STRICT, op}, "it is not known yet");
    for (int64_t i = 0; i < contents->count; i++) {
        if (values && values[i] != MF_DYNAMIC)
            mf_set(contents, i, mf_wrap(type->element, (uint64_t)values[i]));
        else
            mf_set_bound(contents, i, &unknown);
    }
    return contents;
}

/* Shape, ShapeN, Size and Rank. */
static void measure(mf_tf_shapes *shapes, const mf_op *op) {
    mf_arena *arena = &shapes->module->arena;
    bool whole = mf_starts_with(op->name, "tf.Shape");
    for (int i = 0; i < MF_MIN(op->operands.count, op->results.count); i++) {
        const mf_type *type = type_at(shapes, op, i);
        mf_dims shape = mf_shape_of(type),
                length = MF_DIMS(type->rank == MF_UNRANKED ? MF_DYNAMIC : type->rank);
        found(shapes, op, i, mf_with_shape(arena, type, whole ? length : MF_SCALAR_SHAPE));
        mf_tf_fact *fact = mf_tf_fact_of(shapes, mf_result(op, i));
        mf_dims values = whole                        ? shape
                         : mf_is_named(op, "tf.Rank") ? length
                                                      : MF_DIMS(mf_element_count(shape));
        if (type->rank != MF_UNRANKED && is_followed(fact->type) &&
            mf_dims_product(mf_shape_of(fact->type)) == values.count)
            fact->contents = partly_known(shapes, op, fact->type, values.at);
    }
}

static void fold(mf_tf_shapes *shapes, const mf_op *op) {
    bool any = false;
    if (!op->def->eval || op->regions.count || mf_has_effects(op))
        return;
    MF_EACH (i, op->results)
        if (!is_followed(mf_tf_fact_of(shapes, mf_result(op, i))->type))
            return;
    MF_EACH (i, op->operands) {
        if (!is_followed(type_at(shapes, op, i)))
            return;
        any |= mf_tf_operand_fact(shapes, op, i).contents != NULL;
    }
    MF_EACH (i, op->operands) {
        mf_tf_fact fact = mf_tf_operand_fact(shapes, op, i);
        any = any && mf_bind(&shapes->frame, mf_operand_value(op, i),
                             mf_retain(fact.contents
                                           ? fact.contents
                                           : partly_known(shapes, op, fact.type, NULL))) == MF_OK;
    }
    shapes->frame.steps = shapes->frame.work = 0;
    if (!any || mf_eval_op(&shapes->frame, op) != MF_OK)
        return;
    MF_EACH (i, op->results)
        mf_tf_fact_of(shapes, mf_result(op, i))->contents = mf_release_with(
            &shapes->arena, mf_retain(mf_contents(&shapes->frame, mf_result(op, i))));
}

static void infer_constant(mf_tf_shapes *shapes, const mf_op *op) {
    const mf_attr *value = mf_attr_of(op, "value");
    mf_tf_fact *fact = mf_tf_fact_of(shapes, mf_result(op, 0));
    if (!value || value->kind != MF_ATTR_DENSE)
        return;
    found(shapes, op, 0, value->type);
    mf_dims shape = mf_shape_of(fact->type);
    if (is_followed(fact->type) && mf_same_element(fact->type->element, value->type->element) &&
        mf_dims_product(shape) == mf_dims_product(mf_shape_of(value->type)))
        fact->contents = mf_release_with(
            &shapes->arena,
            mf_reshape(mf_release_with(&shapes->arena, mf_attr_tensor(value)), shape));
}

/* The rank that an operand can be taken to have where it is not known; MF_UNRANKED if none. */
static int assumed_rank(const mf_op *op, int operand) {
    const char *name = op->def->name;
    return operand == 0 && mf_has_word("Reshape ToBool L2Loss", name)          ? 1
           : mf_has_word("Conv2D DepthwiseConv2dNative AvgPool MaxPool", name) ? 4
           : mf_has_word("Conv3D AvgPool3D MaxPool3D", name)                   ? 5
           : mf_streq(name, "MatMul")                                          ? 2
                                                                               : MF_UNRANKED;
}

/* Reshape works out one size by itself, and the others take any that are unknown. */
static const mf_tensor *shape_operand(mf_tf_shapes *shapes, const mf_op *op,
                                      const mf_tensor *contents) {
    if (!contents || mf_is_exact(contents))
        return contents;
    if (contents->shape.count != 1 || contents->count > MF_MAX_RANK ||
        !mf_has_word("Reshape Fill BroadcastTo", op->def->name))
        return NULL;
    mf_dims sizes = known_ints(contents);
    int unknown = 0;
    MF_EACH (d, sizes)
        unknown += sizes.at[d] < 0;
    MF_EACH (d, sizes)
        if (sizes.at[d] < 0)
            sizes.at[d] = unknown == 1 && mf_is_named(op, "tf.Reshape") ? -1 : MF_DYNAMIC;
    return mf_release_with(&shapes->arena, mf_tensor_of_dims(MF_I64, sizes));
}

static void infer_by_row(mf_tf_shapes *shapes, const mf_op *op) {
    mf_arena *arena = &shapes->module->arena;
    mf_inference in = {.op = op, .arena = arena, .error = &shapes->error};
    /* Like TensorFlow, this takes nothing for granted of a comparison that does not say what a
     * mismatch of shapes gives. */
    if (mf_find_spec(op->def, mf_span_of("incompatible_shape_error")) &&
        !mf_attr_of(op, "incompatible_shape_error"))
        return;
    MF_EACH (i, op->operands) {
        mf_tf_fact fact = mf_tf_operand_fact(shapes, op, i);
        const mf_tensor **slot = mf_value_slot(&in, i);
        if (fact.type->rank == MF_UNRANKED && assumed_rank(op, i) == MF_UNRANKED)
            return;
        mf_push_in(
            arena, &in.operands,
            fact.type->rank != MF_UNRANKED
                ? fact.type
                : mf_with_shape(arena, fact.type, mf_dims_filled(assumed_rank(op, i), MF_DYNAMIC)));
        if (slot)
            *slot = shape_operand(shapes, op, fact.contents);
    }
    bool fits =
        mf_infer_by_row(&in) == MF_OK && mf_compare_results(op, in.results, in.error) == MF_OK;
    *MF_TF_ENTRY(&shapes->arena, &shapes->unfit, op, bool) = !fits;
    for (int i = 0; fits && i < in.results.count; i++)
        found(shapes, op, i, in.results.items[i]);
}

static void infer_new_list(mf_tf_shapes *shapes, const mf_op *op) {
    mf_arena *arena = &shapes->module->arena;
    const mf_type *list = mf_result_type(op, 0), *held = mf_tf_held_type(list);
    const mf_tensor *sizes =
        mf_tf_operand_fact(shapes, op, mf_is_named(op, "tf.TensorListFromTensor")).contents;
    if (!held || !sizes || sizes->shape.count != 1 || sizes->count > MF_MAX_RANK)
        return;
    mf_dims shape = known_ints(sizes);
    MF_EACH (d, shape)
        shape.at[d] = shape.at[d] < 0 ? MF_DYNAMIC : shape.at[d];
    found(shapes, op, 0, mf_tf_holding(arena, list, mf_with_shape(arena, held, shape)));
}

/* Each result is the handle again, one thing that it holds, or several. */
static void infer_from_handle(mf_tf_shapes *shapes, const mf_op *op) {
    mf_arena *arena = &shapes->module->arena;
    const mf_type *handle = type_at(shapes, op, 0), *held = mf_tf_held_type(handle);
    bool stacks = mf_has_word("TensorListStack TensorListGather", op->def->name);
    if (held && stacks && held->rank != MF_UNRANKED) {
        const mf_type *indices = type_at(shapes, op, 1);
        int64_t count = mf_is_named(op, "tf.TensorListGather")
                            ? (indices->rank == 1 ? indices->sizes[0] : MF_DYNAMIC)
                        : mf_int_of(op, "num_elements") >= 0 ? mf_int_of(op, "num_elements")
                                                             : MF_DYNAMIC;
        held = held->rank < MF_MAX_RANK
                   ? mf_with_shape(arena, held, mf_dims_join(MF_DIMS(count), mf_shape_of(held)))
                   : NULL;
    }
    MF_EACH (i, op->results) {
        bool again =
            i == 0 &&
            mf_has_word("TensorListSetItem TensorListPushBack TensorListPopBack TensorListResize",
                        op->def->name);
        if (again || held)
            found(shapes, op, i, again ? handle : held);
    }
}

static void infer_cast(mf_tf_shapes *shapes, const mf_op *op) {
    bool wanted = !mf_result(op, 0)->uses;
    MF_EACH_USE (use, mf_result(op, 0))
        wanted |=
            mf_tf_is_flexible(use) || use->user->kind == op->module->registry->function_return;
    if (wanted)
        found(shapes, op, 0, type_at(shapes, op, 0));
}

static void infer_types(mf_tf_shapes *shapes, const mf_op *op) {
    const char *name = mf_starts_with(op->name, "tf.") ? op->name + strlen("tf.") : "";
    if (mf_is_named(op, "tensor.cast"))
        found(shapes, op, 0, mf_operand_type(op, 0));
    else if (mf_streq(name, "Cast"))
        infer_cast(shapes, op);
    else if (mf_has_word("ZerosLike OnesLike", name) &&
             mf_same_element_type(mf_operand_type(op, 0), mf_result_type(op, 0)))
        /* These have the very type of their operand, even if that says less. */
        mf_tf_fact_of(shapes, mf_result(op, 0))->type = type_at(shapes, op, 0);
    else if (mf_tf_passes_on(op))
        MF_EACH (i, op->results)
            found(shapes, op, i, type_at(shapes, op, i));
    else if (mf_has_word("EmptyTensorList TensorListReserve TensorListFromTensor", name))
        infer_new_list(shapes, op);
    else if (mf_has_word("ReadVariableOp TensorListSetItem TensorListPushBack TensorListPopBack "
                         "TensorListResize TensorListGetItem TensorListStack TensorListGather",
                         name))
        infer_from_handle(shapes, op);
    else if (*name && op->kind && (op->def->infer || op->def->signature))
        infer_by_row(shapes, op);
}

void mf_tf_infer_facts(mf_tf_shapes *shapes, const mf_op *op) {
    MF_EACH (i, op->results)
        *mf_tf_fact_of(shapes, mf_result(op, i)) = (mf_tf_fact){mf_result_type(op, i)};
    if (mf_has_trait(op, MF_CONSTANT) &&
        (mf_is_static(mf_result_type(op, 0)) || mf_is_named(op, "tf.Const"))) {
        infer_constant(shapes, op);
    } else if (mf_has_word("tf.Shape tf.ShapeN tf.Size tf.Rank", op->name)) {
        measure(shapes, op);
    } else if (!op->misfit) {
        infer_types(shapes, op);
        fold(shapes, op);
    }
}
