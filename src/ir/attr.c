#include "ir/attr.h"

#include "base/map.h"
#include "tensor/layout.h"

const mf_attr *mf_keep_attr(mf_arena *arena, mf_attr attr) {
    return mf_arena_copy(arena, &attr, sizeof attr);
}

const mf_attr *mf_number_attr(mf_arena *arena, mf_element element, mf_scalar value) {
    uint64_t bits = mf_is_integer(element) ? mf_wrap(element, value.u).u
                                           : mf_encode_float(mf_format_of(element), value.f);
    return mf_keep_attr(arena, (mf_attr){.kind = MF_ATTR_NUMBER, .element = element, .bits = bits});
}

const mf_attr *mf_int_attr(mf_arena *arena, int64_t value) {
    return mf_number_attr(arena, MF_I64, (mf_scalar){.i = value});
}

const mf_attr *mf_bool_attr(mf_arena *arena, bool value) {
    return mf_number_attr(arena, MF_I1, (mf_scalar){.u = value});
}

const mf_attr *mf_text_attr(mf_arena *arena, mf_attr_kind kind, mf_span text) {
    return mf_keep_attr(
        arena, (mf_attr){.kind = kind,
                         .text = {mf_arena_text(arena, text.start, text.length), text.length}});
}

const mf_attr *mf_opaque_attr(mf_arena *arena, mf_span text, const mf_type *type) {
    mf_buffer whole = {0};
    mf_append_bytes(&whole, text.start, text.length);
    if (type) {
        mf_append(&whole, " : ");
        mf_append_type(&whole, type);
    }
    mf_attr *attr = (mf_attr *)mf_text_attr(arena, MF_ATTR_OPAQUE, mf_buffer_span(&whole));
    attr->type = type;
    mf_buffer_free(&whole);
    return attr;
}

const mf_attr *mf_type_attr(mf_arena *arena, const mf_type *type) {
    return mf_keep_attr(arena, (mf_attr){.kind = MF_ATTR_TYPE, .type = type});
}

const mf_attr *mf_affine_attr(mf_arena *arena, mf_affine_map map) {
    assert(map.equalities.count == (map.is_set ? map.results.count : 0));
    return mf_keep_attr(
        arena, (mf_attr){.kind = MF_ATTR_AFFINE, .map = mf_arena_copy(arena, &map, sizeof map)});
}

const mf_attr *mf_list_attr(mf_arena *arena, mf_element element, const int64_t *values, int count) {
    const uint64_t *entries = mf_arena_copy(arena, values, (size_t)count * sizeof *values);
    return mf_keep_attr(
        arena,
        (mf_attr){.kind = MF_ATTR_LIST, .element = element, .entries = entries, .count = count});
}

const mf_attr *mf_dims_attr(mf_arena *arena, mf_dims dims) {
    return mf_list_attr(arena, MF_I64, dims.at, dims.count);
}

const mf_attr *mf_dense_attr(mf_arena *arena, const mf_type *type, const mf_tensor *values) {
    assert(!values->shape.count || mf_dims_equal(values->shape, mf_shape_of(type)));
    mf_tensor *stored = mf_nominal(values);
    if (stored->shape.count && mf_is_splat(stored)) {
        mf_tensor *first = mf_element_at(stored, 0);
        mf_release(stored);
        stored = first;
    }
    return mf_keep_attr(
        arena,
        (mf_attr){.kind = MF_ATTR_DENSE, .type = type, .tensor = mf_release_with(arena, stored)});
}

const mf_attr *mf_int_array_attr(mf_arena *arena, mf_dims dims) {
    mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
    MF_EACH (d, dims)
        mf_push_in(arena, &array.items, mf_int_attr(arena, dims.at[d]));
    return mf_keep_attr(arena, array);
}

const mf_attr *mf_literal_attr(mf_arena *arena, const mf_type *type, const mf_tensor *values) {
    return mf_is_tensor(type) ? mf_dense_attr(arena, type, values)
                              : mf_number_attr(arena, type->element, mf_get(values, 0));
}

const mf_attr *mf_enum_attr(mf_arena *arena, const char *dialect, const mf_attr_def *def,
                            int64_t value) {
    if (def->spelling == MF_SPELL_INTEGER)
        return mf_int_attr(arena, value);
    return mf_keep_attr(
        arena,
        (mf_attr){.kind = MF_ATTR_ENUM, .dialect = dialect, .def = def, .bits = (uint64_t)value});
}

const mf_attr *mf_record_attr(mf_arena *arena, const char *dialect, const mf_attr_def *def,
                              mf_named_attrs fields) {
    return mf_keep_attr(
        arena, (mf_attr){.kind = MF_ATTR_RECORD, .dialect = dialect, .def = def, .fields = fields});
}

mf_named_attrs mf_copy_fields(mf_arena *arena, mf_named_attrs fields) {
    mf_named_attrs copies = {0};
    MF_EACH (i, fields) {
        mf_named_attr field = fields.items[i];
        field.name = mf_arena_text(arena, field.name, strlen(field.name));
        field.value = mf_copy_attr(arena, field.value);
        mf_push_in(arena, &copies, field);
    }
    return copies;
}

const mf_attr *mf_copy_attr(mf_arena *arena, const mf_attr *attr) {
    mf_attr copy = *attr;
    copy.type = attr->type ? mf_copy_type(arena, attr->type) : NULL;
    switch (attr->kind) {
    case MF_ATTR_STRING:
    case MF_ATTR_SYMBOL:
    case MF_ATTR_OPAQUE:
        copy.text.start = mf_arena_text(arena, attr->text.start, attr->text.length);
        break;
    case MF_ATTR_AFFINE: copy.map = mf_copy_affine(arena, attr->map); break;
    case MF_ATTR_LIST:
        return mf_list_attr(arena, attr->element, (const int64_t *)attr->entries, attr->count);
    case MF_ATTR_DENSE:
        mf_release_with(arena, mf_retain(attr->tensor));
        if (attr->resource)
            copy.resource = mf_arena_text(arena, attr->resource, strlen(attr->resource));
        break;
    case MF_ATTR_DICTIONARY:
    case MF_ATTR_RECORD: copy.fields = mf_copy_fields(arena, attr->fields); break;
    case MF_ATTR_ARRAY:
        copy.items = (mf_attr_list){0};
        MF_EACH (i, attr->items)
            mf_push_in(arena, &copy.items, mf_copy_attr(arena, attr->items.items[i]));
        break;
    default: break;
    }
    return mf_keep_attr(arena, copy);
}

const mf_attr *mf_find_attr(mf_named_attrs attrs, const char *name) {
    MF_EACH (i, attrs)
        if (mf_streq(attrs.items[i].name, name))
            return attrs.items[i].value;
    return NULL;
}

mf_named_attr *mf_put_attr(mf_arena *arena, mf_named_attrs *attrs, const char *name,
                           const mf_attr *value) {
    int at = attrs->count;
    while (at > 0 && strcmp(attrs->items[at - 1].name, name) > 0)
        at--;
    if (at > 0 && mf_streq(attrs->items[at - 1].name, name)) {
        attrs->items[at - 1].value = value;
        return &attrs->items[at - 1];
    }
    mf_push_in(arena, attrs, (mf_named_attr){0});
    memmove(&attrs->items[at + 1], &attrs->items[at],
            (size_t)(attrs->count - 1 - at) * sizeof *attrs->items);
    attrs->items[at] = (mf_named_attr){name, value, false};
    return &attrs->items[at];
}

const mf_attr *mf_field(const mf_attr *record, const char *name) {
    bool has_fields =
        record && (record->kind == MF_ATTR_RECORD || record->kind == MF_ATTR_DICTIONARY);
    return has_fields ? mf_find_attr(record->fields, name) : NULL;
}

mf_scalar mf_attr_scalar(const mf_attr *number) {
    assert(number->kind == MF_ATTR_NUMBER);
    if (mf_is_inexact(number->element))
        return (mf_scalar){.f = mf_decode_float(mf_format_of(number->element), number->bits)};
    return (mf_scalar){.u = number->bits};
}

bool mf_read_dims(const mf_attr *attr, mf_dims *dims) {
    *dims = (mf_dims){0};
    if (!attr)
        return true;
    bool vector = attr->kind == MF_ATTR_DENSE && attr->type->rank <= 1 &&
                  mf_is_integer(attr->tensor->element);
    int64_t count = vector ? mf_dims_product(mf_shape_of(attr->type))
                    : attr->kind == MF_ATTR_LIST && mf_is_integer(attr->element) ? attr->count
                    : attr->kind == MF_ATTR_ARRAY                                ? attr->items.count
                                                                                 : INT64_MAX;
    if (count > MF_MAX_RANK)
        return false;
    for (int i = 0; i < count; i++) {
        const mf_attr *item = attr->kind == MF_ATTR_ARRAY ? attr->items.items[i] : NULL;
        if (item && (item->kind != MF_ATTR_NUMBER || !mf_is_integer(item->element)))
            return false;
        mf_dims_push(dims, vector ? mf_get(attr->tensor, i % attr->tensor->count).i
                                  : (int64_t)(item ? item->bits : attr->entries[i]));
    }
    return true;
}

mf_dims mf_attr_dims(const mf_attr *attr) {
    mf_dims dims;
    return mf_read_dims(attr, &dims) ? dims : (mf_dims){0};
}

mf_tensor *mf_attr_tensor(const mf_attr *attr) {
    if (attr->kind == MF_ATTR_DENSE && attr->type->rank == 0)
        return mf_retain(attr->tensor);
    if (attr->kind == MF_ATTR_DENSE)
        return mf_broadcast_trailing(attr->tensor, mf_shape_of(attr->type));
    if (attr->kind != MF_ATTR_NUMBER)
        return NULL;
    mf_tensor *scalar = mf_tensor_new(attr->element, MF_SCALAR_SHAPE);
    mf_set_bits(scalar, 0, attr->bits);
    return scalar;
}

bool mf_fields_equal(mf_named_attrs a, mf_named_attrs b) {
    for (int i = 0; i < a.count && a.count == b.count; i++)
        if (!mf_streq(a.items[i].name, b.items[i].name) ||
            !mf_attrs_equal(a.items[i].value, b.items[i].value))
            return false;
    return a.count == b.count;
}

bool mf_attrs_equal(const mf_attr *a, const mf_attr *b) {
    if (a == b || !a || !b)
        return a == b;
    if (a->kind != b->kind || (a->def != b->def && a->kind != MF_ATTR_NUMBER) ||
        !mf_same_element(a->element, b->element) ||
        (a->type && b->type && !mf_types_equal(a->type, b->type)))
        return false;
    switch (a->kind) {
    case MF_ATTR_NUMBER:
    case MF_ATTR_ENUM: return a->bits == b->bits;
    case MF_ATTR_STRING:
    case MF_ATTR_SYMBOL:
    case MF_ATTR_OPAQUE:
        return a->text.length == b->text.length &&
               memcmp(a->text.start, b->text.start, a->text.length) == 0;
    case MF_ATTR_LIST:
        return a->count == b->count &&
               memcmp(a->entries, b->entries, (size_t)a->count * sizeof *a->entries) == 0;
    case MF_ATTR_AFFINE: return mf_affine_equal(a->map, b->map);
    case MF_ATTR_DENSE: return mf_tensors_identical(a->tensor, b->tensor);
    case MF_ATTR_DICTIONARY:
    case MF_ATTR_RECORD: return mf_fields_equal(a->fields, b->fields);
    case MF_ATTR_ARRAY:
        for (int i = 0; i < a->items.count && a->items.count == b->items.count; i++)
            if (!mf_attrs_equal(a->items.items[i], b->items.items[i]))
                return false;
        return a->items.count == b->items.count;
    default: return true;
    }
}

static uint64_t hash_attr(const mf_attr *attr, uint64_t seed) {
    switch (attr->kind) {
    case MF_ATTR_NUMBER:
    case MF_ATTR_ENUM: return mf_hash_number(attr->bits, seed);
    case MF_ATTR_STRING:
    case MF_ATTR_SYMBOL: return mf_hash(attr->text.start, attr->text.length, seed);
    case MF_ATTR_LIST:
        return mf_hash(attr->entries, (size_t)attr->count * sizeof *attr->entries, seed);
    case MF_ATTR_DENSE: return mf_hash(attr->tensor->data, mf_data_size(attr->tensor), seed);
    case MF_ATTR_DICTIONARY:
    case MF_ATTR_RECORD: return mf_hash_fields(attr->fields, seed);
    default: return seed + attr->kind;
    }
}

uint64_t mf_hash_fields(mf_named_attrs fields, uint64_t seed) {
    MF_EACH (i, fields)
        seed = hash_attr(fields.items[i].value, seed);
    return seed;
}
