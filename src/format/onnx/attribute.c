#include "format/onnx/attribute.h"

#include "format/onnx/onnx.h"

static const mf_attr *string_of(mf_arena *arena, ProtobufCBinaryData bytes) {
    return mf_text_attr(arena, MF_ATTR_STRING,
                        (mf_span){bytes.len ? (const char *)bytes.data : "", bytes.len});
}

static const mf_attr *floats_of(mf_arena *arena, const float *values, size_t count) {
    uint64_t *entries = mf_arena_alloc(arena, count * sizeof *entries);
    for (size_t i = 0; i < count; i++)
        memcpy(&entries[i], &values[i], sizeof *values);
    return mf_keep_attr(arena,
                        (mf_attr){MF_ATTR_LIST, MF_F32, .entries = entries, .count = (int)count});
}

static const mf_attr *strings_of(mf_arena *arena, const ProtobufCBinaryData *texts, size_t count) {
    mf_attr array = {MF_ATTR_ARRAY};
    for (size_t i = 0; i < count; i++)
        mf_push_in(arena, &array.items, string_of(arena, texts[i]));
    return mf_keep_attr(arena, array);
}

/* Takes over the tensor. */
static const mf_attr *dense_of(mf_arena *arena, mf_tensor *tensor) {
    return mf_dense_attr(arena, mf_tensor_type(arena, tensor->element, tensor->shape),
                         mf_release_with(arena, tensor));
}

/* NULL for a kind that misfold has no use for. */
static const mf_attr *plain_value(mf_arena *arena, const Onnx__Attribute *from) {
    switch (from->kind) {
    case ONNX__ATTRIBUTE__KIND__FLOAT:
        return mf_number_attr(arena, MF_F32, (mf_scalar){.f = from->real});
    case ONNX__ATTRIBUTE__KIND__INT: return mf_int_attr(arena, from->integer);
    case ONNX__ATTRIBUTE__KIND__STRING: return string_of(arena, from->text);
    case ONNX__ATTRIBUTE__KIND__FLOATS: return floats_of(arena, from->reals, from->n_reals);
    case ONNX__ATTRIBUTE__KIND__INTS:
        return mf_list_attr(arena, MF_I64, from->integers, (int)from->n_integers);
    case ONNX__ATTRIBUTE__KIND__STRINGS: return strings_of(arena, from->texts, from->n_texts);
    default: return NULL;
    }
}

/* A number or a list as a dense attribute. NULL for strings. */
static const mf_attr *constant_value(mf_arena *arena, const mf_attr *value) {
    if (value->kind != MF_ATTR_NUMBER && value->kind != MF_ATTR_LIST)
        return value->kind == MF_ATTR_DENSE ? value : NULL;
    bool list = value->kind == MF_ATTR_LIST;
    mf_tensor *tensor =
        mf_tensor_new(value->element, list ? MF_DIMS(value->count) : MF_SCALAR_SHAPE);
    for (int64_t i = 0; i < tensor->count; i++)
        mf_set_bits(tensor, i, list ? value->entries[i] : value->bits);
    return dense_of(arena, tensor);
}

mf_status mf_read_onnx_attribute(mf_onnx_storage *storage, mf_op *op, const char *name,
                                 const Onnx__Attribute *attribute) {
    mf_arena *arena = &op->module->arena;
    mf_tensor *tensor = NULL;
    storage->bytes += 64 * (int64_t)(attribute->n_texts + 1) + (int64_t)attribute->text.len +
                      8 * (int64_t)(attribute->n_reals + attribute->n_integers);
    mf_status status = attribute->tensor ? mf_read_onnx_tensor(storage, attribute->tensor, &tensor)
                       : attribute->sparse_tensor
                           ? mf_read_sparse_onnx_tensor(storage, attribute->sparse_tensor, &tensor)
                           : MF_OK;
    if (status != MF_OK) {
        mf_release(tensor);
        return status;
    }
    const mf_attr *value = tensor ? dense_of(arena, tensor) : plain_value(arena, attribute);
    bool constant = mf_has_trait(op, MF_CONSTANT);
    value = value && constant ? constant_value(arena, value) : value;
    if (!value || !*name)
        return mf_fail(
            storage->error, MF_UNSUPPORTED, MF_NOWHERE,
            "the attribute '%.100s' of the node '%.200s' is of no kind that misfold reads", name,
            op->origin->name);
    mf_set_attr(op, constant ? "value" : mf_arena_text(arena, name, strlen(name)), value);
    return MF_OK;
}

void mf_describe_onnx_end(mf_op *function, const char *list, const Onnx__Value *declared) {
    mf_arena *arena = &function->module->arena;
    const Onnx__Shape *shape =
        declared->type && declared->type->tensor ? declared->type->tensor->shape : NULL;
    mf_buffer symbols = {0};
    for (size_t d = 0; shape && d < shape->n_dimensions; d++)
        if (shape->dimensions[d]->symbol && !strchr(shape->dimensions[d]->symbol, ','))
            mf_appendf(&symbols, "%s%zu:%s", symbols.length ? "," : "", d,
                       shape->dimensions[d]->symbol);
    mf_attr entry = {MF_ATTR_DICTIONARY}, all = mf_attr_of(function, list)
                                                    ? *mf_attr_of(function, list)
                                                    : (mf_attr){MF_ATTR_ARRAY};
    mf_put_attr(arena, &entry.fields, MF_ONNX_NAME,
                mf_text_attr(arena, MF_ATTR_STRING, mf_span_of(declared->name)));
    if (symbols.length)
        mf_put_attr(arena, &entry.fields, MF_ONNX_SYMBOLS,
                    mf_text_attr(arena, MF_ATTR_STRING, mf_buffer_span(&symbols)));
    mf_push_in(arena, &all.items, mf_keep_attr(arena, entry));
    mf_set_attr(function, list, mf_keep_attr(arena, all));
    mf_buffer_free(&symbols);
}
