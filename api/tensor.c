/* Tensors, as the caller's own data comes and goes. */
#include "api/api.h"

#include "text/attr_parser.h"
#include "text/literal.h"

/* Takes over the reference. */
static misfold_tensor *tensor_of(misfold_context *context, mf_tensor *contents) {
    mf_buffer element = {0};
    mf_append_element(&element, contents->element);
    misfold_tensor *tensor = mf_alloc(1, sizeof *tensor);
    *tensor = (misfold_tensor){context, contents, mf_buffer_take(&element)};
    return tensor;
}

void misfold_tensor_free(misfold_tensor *tensor) {
    if (!tensor)
        return;
    mf_release(tensor->contents);
    free(tensor->element);
    free(tensor);
}

static mf_status check_type(misfold_context *context, const mf_type *type) {
    if (!mf_is_plain(type) || mf_is_string(type->element))
        return API_REFUSE(context, "a value is a number or a static tensor of numbers, not %s",
                          mf_type_text(type).text);
    if (mf_dims_product(mf_shape_of(type)) > context->limits.of[MF_LIMIT_ELEMENTS])
        return mf_exceeded(&context->limits, MF_LIMIT_ELEMENTS, "this value", MF_NOWHERE,
                           &context->error);
    return MF_OK;
}

static mf_status copy_data(misfold_context *context, const char *text, mf_span data,
                           mf_arena *arena, mf_tensor **value) {
    mf_types types;
    MF_TRY(api_parse_types(context, text, arena, &types));
    if (types.count != 1)
        return API_REFUSE(context, "a tensor has one type, not %d", types.count);
    const mf_type *type = types.items[0];
    MF_TRY(check_type(context, type));
    int64_t size = mf_size_multiply(mf_dims_product(mf_shape_of(type)),
                                    (int64_t)mf_element_size(type->element));
    if ((size_t)size != data.length)
        return API_REFUSE(context, "%s takes %lld bytes, not %zu", text, (long long)size,
                          data.length);
    *value = mf_tensor_new(type->element, mf_shape_of(type));
    if (size)
        memcpy((*value)->data, data.start, data.length);
    /* Compilers leave anything above the bits of a narrow type, most often its sign. */
    if (type->element.bits < 8 * mf_part_size(type->element))
        for (int64_t lane = 0; lane < mf_lanes(*value); lane++)
            mf_set_bits(*value, lane, mf_get_bits(*value, lane) & mf_bit_mask(type->element));
    return MF_OK;
}

misfold_tensor *misfold_tensor_new(misfold_context *context, const char *type, const void *data,
                                   size_t size) {
    API_ENTER(context);
    mf_arena arena = {0};
    mf_tensor *value = NULL;
    api_report(context, copy_data(context, type, (mf_span){data, size}, &arena, &value), NULL);
    mf_arena_free(&arena);
    return value ? tensor_of(context, value) : NULL;
}

mf_status api_parse_literal(misfold_context *context, const char *literal, mf_arena *arena,
                            const mf_type **type, mf_tensor **value) {
    const mf_attr *attr;
    MF_TRY(mf_parse_lone_attr(&context->registry, literal, &context->limits, arena, &attr,
                              &context->error));
    if (attr->kind != MF_ATTR_DENSE && attr->kind != MF_ATTR_NUMBER)
        return API_REFUSE(context, "expected a value such as dense<[1, 2]> : tensor<2xi32>");
    *type = attr->kind == MF_ATTR_DENSE ? attr->type : mf_scalar_type(arena, attr->element);
    MF_TRY(check_type(context, *type));
    *value = mf_attr_tensor(attr);
    return MF_OK;
}

misfold_tensor *misfold_tensor_parse(misfold_context *context, const char *literal) {
    API_ENTER(context);
    mf_arena arena = {0};
    const mf_type *type;
    mf_tensor *value = NULL;
    api_report(context, api_parse_literal(context, literal, &arena, &type, &value), NULL);
    mf_arena_free(&arena);
    return value ? tensor_of(context, value) : NULL;
}

char *misfold_tensor_print(const misfold_tensor *tensor) {
    API_ENTER(tensor->context);
    mf_buffer text = {0};
    mf_append_literal(&text, tensor->contents, NULL);
    return mf_buffer_take(&text);
}

const char *misfold_tensor_element(const misfold_tensor *tensor) {
    return tensor->element;
}

const int64_t *misfold_tensor_shape(const misfold_tensor *tensor, size_t *rank) {
    if (rank)
        *rank = (size_t)tensor->contents->shape.count;
    return tensor->contents->shape.at;
}

const void *misfold_tensor_data(const misfold_tensor *tensor, size_t *size) {
    bool strings = mf_is_string(tensor->contents->element);
    if (size)
        *size = strings ? 0 : mf_data_size(tensor->contents);
    return strings ? NULL : tensor->contents->data;
}

void api_list_tensors(misfold_context *context, const mf_tensors *values, api_tensors *list) {
    MF_EACH (i, *list)
        misfold_tensor_free(list->items[i]);
    free(list->items);
    *list = (api_tensors){0};
    mf_tensors leaves = {0};
    MF_EACH (i, *values)
        mf_flatten(values->items[i], &leaves);
    MF_EACH (i, leaves)
        mf_push(list, tensor_of(context, mf_nominal(leaves.items[i])));
    mf_tensors_free(&leaves);
}

mf_status api_read_tensors(misfold_context *context, misfold_tensor *const *tensors, size_t count,
                           const char *what, mf_tensors *values) {
    for (size_t i = 0; i < count; i++) {
        if (!tensors[i])
            return API_REFUSE(context, "%s %zu is NULL", what, i);
        mf_push(values, mf_retain(tensors[i]->contents));
    }
    return MF_OK;
}
