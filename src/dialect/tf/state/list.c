/* Tensor lists. A list is a tuple of its tag, the shape of its elements as the program gave it, and
 * then its elements. One that was never set is a token, and reads as zeros. */
#include "dialect/tf/generate.h"
#include "dialect/tf/state/handle.h"

enum { SHAPE = 1, FIRST };

static int64_t length_of(mf_term list) {
    return list->count - FIRST;
}

/* -1 is a size that is not known, or as a scalar, a rank. */
static mf_dims known_shape(mf_term sizes) {
    mf_dims shape = sizes->shape.count ? mf_tensor_dims(sizes) : (mf_dims){.count = -1};
    MF_EACH (d, shape)
        shape.at[d] = shape.at[d] < 0 ? MF_DYNAMIC : shape.at[d];
    return shape;
}

static mf_status merge_shape(mf_step *s, mf_dims *shape, mf_dims other) {
    MF_CHECK(s, shape->count < 0 || other.count < 0 || mf_shapes_compatible(*shape, other),
             "mixes the element shapes %s and %s", mf_dims_text(*shape).text,
             mf_dims_text(other).text);
    *shape = shape->count < 0 ? other : *shape;
    MF_EACH (d, other)
        shape->at[d] = MF_MAX(shape->at[d], other.at[d]);
    return MF_OK;
}

static mf_status read_shape(mf_step *s, int operand, mf_dims *shape) {
    MF_TRY(mf_require_exact_ints(s, operand));
    MF_CHECK(s, mf_arg(s, operand)->count < MF_MAX_RANK, "has elements of too many dimensions");
    *shape = known_shape(mf_arg(s, operand));
    return MF_OK;
}

static mf_status read_number(mf_step *s, int operand, int64_t least, int64_t end, int64_t *number) {
    MF_TRY(mf_require_exact_ints(s, operand));
    *number = mf_arg(s, operand)->count == 1 ? mf_get_index(mf_arg(s, operand), 0) : end;
    MF_CHECK(s, *number >= least && *number < end, "has an index or a length out of range");
    return MF_OK;
}

/* Gives a list of `length`, which has the elements of `old` as far as those go. */
static mf_status give_list(mf_step *s, mf_term sizes, mf_term old, int64_t length) {
    MF_TRY(mf_afford(s->frame, s->op, MF_I64,
                     MF_DIMS(MF_MAX(length, length > INT32_MAX / 4 ? MF_HUGE : 0))));
    mf_tensors items = {0};
    mf_tensor *unset = mf_keep(s, mf_tensor_tuple(&items));
    mf_push(&items, mf_tf_tag(MF_TF_LIST));
    mf_push(&items, mf_retain(sizes));
    for (int64_t i = 0; i < length; i++)
        mf_push(&items,
                mf_retain(old && i < length_of(old) ? mf_tuple_item(old, FIRST + i) : unset));
    return mf_out_new(s, mf_tensor_tuple(&items));
}

static mf_status give_resized(mf_step *s, int64_t length) {
    return give_list(s, mf_tuple_item(mf_arg(s, 0), SHAPE), mf_arg(s, 0), length);
}

/* Into the list that has just been given, which nothing else holds. */
static mf_status store(mf_step *s, int64_t index, mf_term element) {
    mf_tensor **items = s->results.items[0]->data;
    mf_dims shape = known_shape(items[SHAPE]);
    MF_TRY(merge_shape(s, &shape, element->shape));
    MF_TRY(mf_tf_require_held(s, mf_result_type(s->op, 0), element));
    mf_count_kept(s->frame, element);
    mf_release(items[FIRST + index]);
    items[FIRST + index] = mf_retain(element);
    return mf_spend(s->frame, s->op, 1);
}

enum { EMPTY, RESERVED };

static mf_status compute_new(mf_step *s) {
    int64_t length;
    MF_TRY(read_shape(s, 0, &(mf_dims){0}));
    MF_TRY(read_number(s, 1, s->op->def->variant == EMPTY ? -1 : 0, MF_HUGE, &length));
    if (s->op->def->variant == EMPTY && length >= 0)
        return mf_unsupported(s, "a limit on its length");
    return give_list(s, mf_arg(s, 0), NULL, MF_MAX(length, 0));
}

static mf_status compute_from_tensor(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    MF_TRY(mf_tf_require_numbers(s, 0));
    MF_TRY(read_shape(s, 1, &(mf_dims){0}));
    MF_CHECK(s, x->shape.count > 0, "needs a tensor of rank 1 or more");
    MF_TRY(give_list(s, mf_arg(s, 1), NULL, x->shape.at[0]));
    MF_TRY(mf_afford(s->frame, s->op, x->element, x->shape));
    mf_dims shape = mf_dims_part(x->shape, 1, x->shape.count);
    for (int64_t i = 0; i < x->shape.at[0]; i++) {
        mf_view row = {i * mf_dims_product(shape), mf_strides(shape)};
        MF_TRY(store(s, i, mf_keep(s, mf_read_view(x, row, shape))));
    }
    return MF_OK;
}

static mf_status compute_push(mf_step *s) {
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_LIST));
    MF_TRY(mf_tf_require_numbers(s, 1));
    MF_TRY(give_resized(s, length_of(mf_arg(s, 0)) + 1));
    return store(s, length_of(mf_arg(s, 0)), mf_arg(s, 1));
}

static mf_status compute_set(mf_step *s) {
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_LIST));
    MF_TRY(mf_tf_require_numbers(s, 2));
    int64_t index, length = length_of(mf_arg(s, 0));
    MF_TRY(read_number(
        s, 1, 0, mf_int_of(s->op, "resize_if_index_out_of_bounds") ? MF_HUGE : length, &index));
    if (index >= length)
        MF_TRY(give_resized(s, index + 1));
    else
        mf_out_new(s, mf_unshare(mf_take_operand(s->frame, s->op, 0)));
    return store(s, index, mf_arg(s, 2));
}

static mf_status compute_resize(mf_step *s) {
    int64_t length;
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_LIST));
    MF_TRY(read_number(s, 1, 0, MF_HUGE, &length));
    return give_resized(s, length);
}

/* By what the list was made with, the op's last operand, and the elements that are set. */
static mf_status find_element_shape(mf_step *s, mf_dims *shape) {
    mf_term list = mf_arg(s, 0);
    MF_TRY(read_shape(s, s->op->operands.count - 1, shape));
    MF_TRY(merge_shape(s, shape, known_shape(mf_tuple_item(list, SHAPE))));
    for (int64_t i = FIRST; i < list->count && !mf_are_known(*shape); i++)
        if (!mf_is_tuple(mf_tuple_item(list, i)))
            MF_TRY(merge_shape(s, shape, mf_tuple_item(list, i)->shape));
    MF_CHECK(s, mf_are_known(*shape), "does not know the shape of its elements");
    return MF_OK;
}

/* Gives the elements at these indices, or at all, as one tensor. */
static mf_status give_stacked(mf_step *s, mf_term indices, mf_dims leading) {
    mf_term list = mf_arg(s, 0);
    mf_element element = mf_result_type(s->op, s->results.count)->element;
    mf_dims shape;
    if (element.kind == MF_KIND_NONE)
        return mf_unsupported(s, "a handle inside another");
    MF_TRY(find_element_shape(s, &shape));
    MF_TRY(mf_afford(s->frame, s->op, element, mf_dims_join(leading, shape)));
    mf_tensor *result = mf_keep(s, mf_tensor_new(element, mf_dims_join(leading, shape)));
    for (int64_t i = 0; i < mf_dims_product(leading); i++) {
        int64_t index = indices ? mf_get_index(indices, i) : i;
        MF_CHECK(s, index >= 0 && index < length_of(list), "has an index out of range");
        mf_term item = mf_tuple_item(list, FIRST + index);
        if (mf_is_tuple(item))
            continue;
        MF_CHECK(s, mf_same_element(item->element, element) && mf_dims_equal(item->shape, shape),
                 "finds %s in its list", mf_value_type_text(item).text);
        mf_view whole = {0, mf_strides(shape)};
        mf_copy(result, (mf_view){i * item->count, whole.strides}, item, whole, shape);
    }
    return mf_out(s, result);
}

static mf_status give_element(mf_step *s, int64_t index) {
    mf_term item = mf_tuple_item(mf_arg(s, 0), FIRST + index);
    mf_term indices = mf_keep(s, mf_tensor_of_dims(MF_I64, MF_DIMS(index)));
    return mf_is_tuple(item) ? give_stacked(s, indices, MF_SCALAR_SHAPE) : mf_out(s, item);
}

static mf_status compute_get(mf_step *s) {
    int64_t index;
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_LIST));
    MF_TRY(read_number(s, 1, 0, length_of(mf_arg(s, 0)), &index));
    return give_element(s, index);
}

static mf_status compute_pop(mf_step *s) {
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_LIST));
    int64_t last = length_of(mf_arg(s, 0)) - 1;
    MF_CHECK(s, last >= 0, "has an empty list");
    MF_TRY(give_resized(s, last));
    return give_element(s, last);
}

static mf_status compute_stack(mf_step *s) {
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_LIST));
    int64_t length = length_of(mf_arg(s, 0)), wanted = mf_int_of(s->op, "num_elements");
    MF_CHECK(s, wanted == -1 || wanted == length, "has a list of another length");
    return give_stacked(s, NULL, MF_DIMS(length));
}

static mf_status compute_gather(mf_step *s) {
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_LIST));
    MF_TRY(mf_require_exact_ints(s, 1));
    return give_stacked(s, mf_arg(s, 1), MF_DIMS(mf_arg(s, 1)->count));
}

static mf_status compute_length(mf_step *s) {
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_LIST));
    return mf_out_new(
        s, mf_tensor_filled(MF_I32, MF_SCALAR_SHAPE, (mf_scalar){.i = length_of(mf_arg(s, 0))}));
}

static mf_status compute_element_shape(mf_step *s) {
    mf_element element = mf_result_type(s->op, 0)->element;
    MF_TRY(mf_tf_require_handle(s, 0, MF_TF_LIST));
    MF_CHECK(s, mf_is_integer(element), "must give integers");
    return mf_out(s, mf_converted(s, mf_tuple_item(mf_arg(s, 0), SHAPE), element));
}

bool mf_tf_is_list(mf_gen *gen, const mf_value *value) {
    const mf_type *held = mf_tf_is_resource(value->type) ? NULL : mf_tf_held_type(value->type);
    return held && mf_is_plain(held) && mf_gen_contents(gen, value);
}

static mf_value *sizes_of(mf_gen *gen, const mf_type *held) {
    return mf_gen_ints(gen, MF_I32, mf_shape_of(held));
}

static mf_value *new_list(mf_gen *gen) {
    mf_value *x = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, 4);
    const mf_type *held =
        mf_with_shape(gen->arena, x->type, mf_dims_part(mf_value_shape(x), 1, x->type->rank));
    const mf_type *type = mf_tf_handle_type(gen->arena, &mf_tf_variant, held);
    mf_value *sizes = sizes_of(gen, held);
    int style = x->type->sizes[0] > 8 ? 0 : mf_choose(gen->choices, 5);
    if (style > 1)
        return mf_gen_emit_as(gen, MF_TF_BEGIN(gen, "TensorListFromTensor", x, sizes), type);
    mf_value *length = mf_gen_number(gen, MF_I32, style ? -1 : (double)mf_gen_between(gen, 1, 4));
    return mf_gen_emit_as(
        gen, MF_TF_BEGIN(gen, style ? "EmptyTensorList" : "TensorListReserve", sizes, length),
        type);
}

/* Whatever the op wants beside its list. */
static mf_op *begin_on_list(mf_gen *gen, const mf_op_kind *kind, mf_value *list) {
    mf_status (*compute)(mf_step *) = kind->def->compute;
    const mf_type *held = mf_tf_held_type(list->type), *result = list->type;
    const mf_type *number = mf_tensor_type(gen->arena, MF_I32, MF_SCALAR_SHAPE);
    int64_t length = length_of(mf_gen_contents(gen, list));
    mf_op *op = MF_GEN_OP(gen, kind, list);
    if (compute == compute_get || compute == compute_set)
        mf_add_operand(op, mf_gen_fresh(gen, number, MF_WHOLE(0, MF_MAX(length - 1, 0))));
    if (compute == compute_resize)
        mf_add_operand(op, mf_gen_number(gen, MF_I32, (double)mf_gen_between(gen, 1, 4)));
    if (compute == compute_gather)
        mf_add_operand(op, mf_gen_fresh(gen, mf_with_shape(gen->arena, number, MF_DIMS(2)),
                                        MF_WHOLE(0, MF_MAX(length - 1, 0))));
    if (compute == compute_set || compute == compute_push)
        mf_add_operand(op, mf_gen_outcome(gen, held));
    if (op->operands.count < kind->def->operands) {
        mf_add_operand(op, sizes_of(gen, held));
        result = held;
    }
    if (compute == compute_stack || compute == compute_gather)
        result = mf_with_shape(
            gen->arena, held,
            mf_dims_join(MF_DIMS(compute == compute_stack ? length : 2), mf_shape_of(held)));
    if (compute == compute_pop)
        mf_add_result(op, list->type);
    if (kind->def->operands == 1)
        result = compute == compute_length ? number
                                           : mf_with_shape(gen->arena, number, MF_DIMS(held->rank));
    mf_add_result(op, result);
    return op;
}

/* A list that has changed is mostly stacked, or else the change would go unseen. */
static bool generate_on_list(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *list =
        MF_GEN_CHANCE(gen, "tf.list.reused", 80) ? mf_gen_find(gen, mf_tf_is_list) : NULL;
    list = list ? list : new_list(gen);
    mf_value *result = list ? mf_gen_emit(gen, begin_on_list(gen, kind, list)) : NULL;
    if (result && mf_is_handle(result->type) && MF_GEN_CHANCE(gen, "tf.list.stacked", 75))
        mf_gen_emit(gen, begin_on_list(gen, mf_gen_kind(gen, "TensorListStack"), result));
    return result;
}

#define LIST_OP(name, operands, results, signature, ...)                                           \
    MF_TF_OP(name, operands, results, signature, NULL, __VA_ARGS__),                               \
        .traits = MF_OWN_SHAPES | MF_MAY_BE_UNDEFINED
#define MADE(weight) MF_TF_MADE_BY(generate_on_list, weight)

const mf_op_def mf_tf_list_ops[] = {
    {LIST_OP("EmptyTensorList", 2, 1, "shape_type =i32 > handle:=variant", compute_new,
             .variant = EMPTY)},
    {LIST_OP("TensorListReserve", 2, 1, "shape_type =i32 > handle:=variant", compute_new,
             .variant = RESERVED)},
    {LIST_OP("TensorListFromTensor", 2, 1, "element_dtype shape_type > output_handle:=variant",
             compute_from_tensor)},
    {LIST_OP("TensorListPushBack", 2, 1, "=variant element_dtype > output_handle:=variant",
             compute_push),
     MADE(1)},
    {LIST_OP("TensorListPopBack", 2, 2,
             "=variant =i32 > output_handle:=variant tensor:element_dtype", compute_pop),
     MADE(1)},
    {LIST_OP("TensorListGetItem", 3, 1, "=variant =i32 =i32 > item:element_dtype", compute_get),
     MADE(2)},
    {LIST_OP("TensorListSetItem", 3, 1, "=variant =i32 element_dtype > output_handle:=variant",
             compute_set),
     .attrs = MF_ATTRS(MF_TF_FLAG("resize_if_index_out_of_bounds", false)), MADE(2)},
    {LIST_OP("TensorListResize", 2, 1, "=variant =i32 > output_handle:=variant", compute_resize),
     MADE(1)},
    {LIST_OP("TensorListStack", 2, 1, "=variant =i32 > tensor:element_dtype", compute_stack),
     .attrs = MF_ATTRS(MF_TF_NUMBER("num_elements", -1)), MADE(1)},
    {LIST_OP("TensorListGather", 3, 1, "=variant =i32 =i32 > values:element_dtype", compute_gather),
     MADE(1)},
    {LIST_OP("TensorListLength", 1, 1, "=variant > length:=i32", compute_length), MADE(1)},
    {LIST_OP("TensorListElementShape", 1, 1, "=variant > element_shape:shape_type",
             compute_element_shape),
     MADE(1)},
    {0},
};
