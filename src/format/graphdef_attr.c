#include "format/graphdef_attr.h"

#include "dialect/tf/shape_attr.h"

#include <ctype.h>
#include <errno.h>

#define OPAQUE_TYPE "!tf_type."

/* Each with the field of a TensorProto that lists its values. */
static const struct {
    const char *dtype, *element, *field;
} dtypes[] = {
    {"DT_FLOAT", "f32", "float_val"},
    {"DT_DOUBLE", "f64", "double_val"},
    {"DT_HALF", "f16", "half_val"},
    {"DT_BFLOAT16", "bf16", "half_val"},
    {"DT_BOOL", "i1", "bool_val"},
    {"DT_INT8", "i8", "int_val"},
    {"DT_INT16", "i16", "int_val"},
    {"DT_INT32", "i32", "int_val"},
    {"DT_INT64", "i64", "int64_val"},
    {"DT_UINT8", "ui8", "int_val"},
    {"DT_UINT16", "ui16", "int_val"},
    {"DT_UINT32", "ui32", "uint32_val"},
    {"DT_UINT64", "ui64", "uint64_val"},
    {"DT_COMPLEX64", "complex<f32>", "scomplex_val"},
    {"DT_COMPLEX128", "complex<f64>", "dcomplex_val"},
    {"DT_STRING", MF_STRING_NAME, "string_val"},
};

static mf_element element_of_row(int row) {
    mf_element element = {0};
    mf_element_named(mf_span_of(dtypes[row].element), &element);
    return element;
}

static int row_of(mf_element element) {
    for (int i = 0; i < MF_COUNT(dtypes); i++)
        if (mf_same_element(element_of_row(i), element))
            return i;
    return -1;
}

const mf_type *mf_dtype_type(mf_arena *arena, const char *dtype) {
    for (int i = 0; i < MF_COUNT(dtypes); i++)
        if (mf_streq(dtypes[i].dtype, dtype))
            return mf_unranked_type(arena, &(mf_type){.element = element_of_row(i)});
    mf_buffer text = {0};
    mf_append(&text, OPAQUE_TYPE);
    for (const char *at = mf_starts_with(dtype, "DT_") && dtype[3] ? dtype + 3 : "unknown"; *at;
         at++)
        mf_appendf(&text, "%c", isalnum((unsigned char)*at) ? tolower((unsigned char)*at) : '_');
    const mf_type *type =
        mf_streq(text.bytes, mf_tf_resource.name) ? mf_tf_handle_type(arena, &mf_tf_resource, NULL)
        : mf_streq(text.bytes, mf_tf_variant.name)
            ? mf_tf_handle_type(arena, &mf_tf_variant, NULL)
            : mf_unranked_type(arena, mf_verbatim_type(arena, &mf_opaque, mf_buffer_span(&text)));
    mf_buffer_free(&text);
    return type;
}

/* What follows "!tf_type." in the name of its element type, or NULL. */
static const char *own_name(const mf_type *like) {
    const mf_type_def *row = mf_row_of(like);
    const char *name = row == &mf_opaque ? mf_foreign_part(like)->parameters->text.start
                       : row             ? row->name
                                         : "";
    return mf_starts_with(name, OPAQUE_TYPE) ? name + strlen(OPAQUE_TYPE) : NULL;
}

void mf_append_dtype(mf_buffer *out, const mf_type *like) {
    int row = row_of(like->element);
    const char *name = own_name(like);
    mf_append(out, row >= 0 ? dtypes[row].dtype : name ? "DT_" : MF_UNKNOWN_DTYPE);
    for (; name && (isalnum((unsigned char)*name) || *name == '_'); name++)
        mf_appendf(out, "%c", toupper((unsigned char)*name));
}

bool mf_has_unknown_dtype(const mf_type *type) {
    return own_name(type) ? mf_streq(own_name(type), "unknown") : row_of(type->element) < 0;
}

static mf_status read_number(const mf_proto *field, mf_element element, mf_scalar *value,
                             mf_error *error) {
    const char *text = field->text.start;
    char *end = NULL;
    errno = 0;
    if (mf_is_string(element))
        *value = mf_string_value(field->text);
    else if (mf_is_bool(element))
        value->u = mf_proto_is_true(text);
    else if (mf_is_inexact(element))
        value->f = element.bits == 32 ? strtof(text, &end) : strtod(text, &end);
    else if (*text == '-')
        value->i = strtoll(text, &end, 0);
    else
        value->u = strtoull(text, &end, 0);
    bool whole =
        !end || (end != text && (mf_is_inexact(element) ? !*end || !end[1] : !*end && !errno));
    return whole ? MF_OK
                 : mf_fail(error, MF_INVALID, field->location, "expected a number as '%s'",
                           field->name);
}

/* A TensorShapeProto, which may be NULL for a scalar's, as a type with the elements of `like`. */
static mf_status read_proto_shape(mf_arena *arena, const mf_proto *shape, const mf_type *like,
                                  const mf_type **type, mf_error *error) {
    mf_dims sizes = {0};
    MF_EACH_FIELD(dim, shape, "dim") {
        mf_scalar size = {0};
        if (mf_proto_field(dim, "size"))
            MF_TRY(read_number(mf_proto_field(dim, "size"), MF_I64, &size, error));
        if (sizes.count == MF_MAX_RANK || size.i >= INT64_C(1) << 48)
            return mf_fail(error, MF_INVALID, dim->location,
                           "this shape has over %d dimensions, or too large a size", MF_MAX_RANK);
        mf_dims_push(&sizes, size.i < 0 ? MF_DYNAMIC : size.i);
    }
    *type = mf_proto_is_true(mf_proto_text(shape, "unknown_rank"))
                ? mf_unranked_type(arena, like)
                : mf_with_shape(arena, like, sizes);
    return MF_OK;
}

static void append_dims(mf_buffer *out, mf_dims shape) {
    mf_append(out, shape.count < 0 ? "{ unknown_rank: true " : "{ ");
    MF_EACH (d, shape)
        mf_appendf(out, "dim { size: %lld } ", (long long)MF_MAX(shape.at[d], -1));
    mf_append(out, "}");
}

void mf_append_proto_shape(mf_buffer *out, const mf_type *type) {
    append_dims(out, type->rank == MF_UNRANKED ? (mf_dims){.count = -1} : mf_shape_of(type));
}

static bool lists_bits(mf_element element) {
    return element.kind == MF_KIND_FLOAT && element.bits == 16;
}

/* The last value stands for all that are left out, and none for zeros. */
static mf_status read_listed(const mf_proto *proto, mf_tensor *values, mf_error *error) {
    mf_element element = values->element;
    int64_t lane = 0;
    MF_EACH_FIELD(field, proto, dtypes[row_of(element)].field) {
        mf_scalar value;
        if (lane == mf_lanes(values))
            return values->count ? mf_fail(error, MF_INVALID, field->location,
                                           "this tensor has too many values")
                                 : MF_OK;
        MF_TRY(read_number(field, lists_bits(element) ? MF_I32 : mf_part_element(element), &value,
                           error));
        if (lists_bits(element))
            mf_set_bits(values, lane++, value.u & UINT16_MAX);
        else
            mf_set(values, lane++, value);
    }
    for (; lane >= mf_parts(element) && lane < mf_lanes(values); lane++)
        mf_set_bits(values, lane, mf_get_bits(values, lane - mf_parts(element)));
    return MF_OK;
}

static mf_status read_tensor(mf_arena *arena, const mf_proto *proto, const mf_type *type,
                             const mf_limits *limits, const mf_attr **attr, mf_error *error) {
    const mf_proto *content = mf_proto_field(proto, "tensor_content");
    mf_dims shape = mf_shape_of(type);
    int64_t count = mf_dims_product(shape), listed = 0;
    MF_EACH_FIELD(field, proto, dtypes[row_of(type->element)].field)
    listed++;
    content = content && content->text.length ? content : NULL;
    if (content && (int64_t)content->text.length !=
                       mf_size_multiply(count, (int64_t)mf_element_size(type->element)))
        return mf_fail(error, MF_INVALID, content->location, "these are not the bytes of %s",
                       mf_type_text(type).text);
    bool splat = !content && count > 0 && listed <= mf_parts(type->element);
    /* What is left out is spelled out in MLIR, so it counts as text. */
    if (!splat && !content &&
        count - listed > MF_MIN(limits->of[MF_LIMIT_ELEMENTS], limits->of[MF_LIMIT_FILE_SIZE] / 64))
        return mf_exceeded(limits, MF_LIMIT_FILE_SIZE, "this tensor, spelled out,", proto->location,
                           error);
    mf_tensor *values =
        mf_release_with(arena, mf_tensor_new(type->element, splat ? MF_SCALAR_SHAPE : shape));
    if (content)
        memcpy(values->data, content->text.start, content->text.length);
    else
        MF_TRY(read_listed(proto, values, error));
    for (int64_t i = 0; mf_is_bool(type->element) && i < values->count; i++)
        ((uint8_t *)values->data)[i] = ((uint8_t *)values->data)[i] != 0;
    *attr = mf_dense_attr(arena, type, values);
    return MF_OK;
}

static const mf_attr *kept_as_text(mf_arena *arena, const mf_proto *field) {
    mf_buffer text = {0};
    mf_named_attrs fields = {0};
    mf_proto alone = *field;
    alone.next = NULL;
    mf_append_proto(&text, &(mf_proto){.first = &alone});
    mf_put_attr(arena, &fields, "text",
                mf_text_attr(arena, MF_ATTR_STRING, mf_trim(mf_buffer_span(&text))));
    mf_buffer_free(&text);
    return mf_record_attr(arena, "tf_type", &mf_tf_attr_value, fields);
}

static mf_status read_field(mf_arena *arena, const mf_proto *field, const mf_limits *limits,
                            const mf_attr **attr, mf_error *error) {
    const char *kind = field->name;
    const mf_type *type = mf_dtype_type(
        arena, mf_streq(kind, "type") ? field->text.start : mf_proto_text(field, "dtype"));
    mf_element element = mf_streq(kind, "i") ? MF_I64 : mf_streq(kind, "f") ? MF_F32 : MF_I1;
    mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
    mf_scalar value;
    if (mf_streq(kind, "s")) {
        *attr = mf_text_attr(arena, MF_ATTR_STRING, field->text);
    } else if (!mf_is_bool(element) || mf_streq(kind, "b")) {
        MF_TRY(read_number(field, element, &value, error));
        *attr = mf_number_attr(arena, element, value);
    } else if (mf_streq(kind, "type")) {
        *attr = mf_type_attr(arena, mf_element_type(arena, type));
    } else if (mf_streq(kind, "shape")) {
        MF_TRY(read_proto_shape(arena, field, type, &type, error));
        *attr = mf_tf_shape_attr(arena, type);
    } else if (mf_streq(kind, "func") && *mf_proto_text(field, "name")) {
        *attr = mf_text_attr(arena, MF_ATTR_SYMBOL, mf_span_of(mf_proto_text(field, "name")));
    } else if (mf_streq(kind, "list")) {
        for (const mf_proto *item = field->first; item; item = item->next) {
            MF_TRY(read_field(arena, item, limits, attr, error));
            mf_push_in(arena, &array.items, *attr);
        }
        *attr = mf_keep_attr(arena, array);
    } else {
        if (mf_streq(kind, "tensor"))
            MF_TRY(
                read_proto_shape(arena, mf_proto_field(field, "tensor_shape"), type, &type, error));
        /* Strings as tensor_content have an encoding of their own. */
        if (mf_is_plain(type) &&
            !(mf_is_string(type->element) && mf_proto_field(field, "tensor_content")))
            return read_tensor(arena, field, type, limits, attr, error);
        *attr = kept_as_text(arena, field);
    }
    return MF_OK;
}

mf_status mf_read_attr_value(mf_arena *arena, const mf_proto *value, const mf_limits *limits,
                             const mf_attr **attr, mf_error *error) {
    *attr = mf_keep_attr(arena, (mf_attr){.kind = MF_ATTR_UNIT});
    return value && value->first ? read_field(arena, value->first, limits, attr, error) : MF_OK;
}

/* Python reads every float as a double, so that is what is written. */
static void append_number(mf_buffer *out, mf_element element, mf_scalar value) {
    if (mf_is_string(element))
        mf_append_proto_string(out, mf_string_text(&value.u));
    else
        mf_append_scalar(out, mf_is_inexact(element) ? MF_F64 : element, value);
}

static bool append_tensor(mf_buffer *out, const mf_attr *attr) {
    const mf_tensor *values = attr->tensor;
    int row = row_of(values->element);
    if (row < 0)
        return false;
    mf_appendf(out, "tensor { dtype: %s tensor_shape ", dtypes[row].dtype);
    mf_append_proto_shape(out, attr->type);
    bool listed = !values->shape.count || mf_is_string(values->element);
    if (!listed) {
        mf_append(out, " tensor_content: ");
        mf_append_proto_string(out, (mf_span){values->data, mf_data_size(values)});
    }
    for (int lane = 0;
         listed && mf_dims_product(mf_shape_of(attr->type)) && lane < mf_lanes(values); lane++) {
        mf_appendf(out, " %s: ", dtypes[row].field);
        if (lists_bits(values->element))
            mf_append_int(out, (long long)mf_get_bits(values, lane));
        else
            append_number(out, values->element, mf_get(values, lane));
    }
    mf_append(out, " }");
    return true;
}

static bool append_record(mf_buffer *out, const mf_attr *attr) {
    mf_dims shape;
    if (mf_tf_read_shape(attr, &shape) || attr->def == &mf_tf_shape_def) {
        mf_append(out, "shape ");
        append_dims(out, shape);
        return true;
    }
    if (attr->def != &mf_tf_attr_value)
        return false;
    /* It is read again, so that nothing but one field gets into the graph. */
    mf_limits limits = mf_default_limits();
    mf_arena arena = {0};
    const mf_proto *message;
    bool read = mf_parse_proto(mf_field(attr, "text")->text, &limits, &arena, &message,
                               &(mf_error){0}) == MF_OK;
    if (read)
        mf_append_proto(out, message);
    mf_arena_free(&arena);
    return read;
}

bool mf_append_attr_value(mf_buffer *out, const mf_attr *attr) {
    bool written = true;
    switch (attr->kind) {
    case MF_ATTR_UNIT: break;
    case MF_ATTR_STRING:
    case MF_ATTR_SYMBOL:
    case MF_ATTR_ENUM:
        mf_append(out, attr->kind == MF_ATTR_SYMBOL ? "func { name: " : "s: ");
        mf_append_proto_string(out, attr->kind == MF_ATTR_ENUM
                                        ? mf_span_of(attr->def->words[attr->bits])
                                        : attr->text);
        mf_append(out, attr->kind == MF_ATTR_SYMBOL ? " }" : "");
        return attr->kind != MF_ATTR_ENUM || attr->def->spelling == MF_SPELL_STRING;
    case MF_ATTR_NUMBER:
        mf_append(out, mf_is_bool(attr->element)      ? "b: "
                       : mf_is_integer(attr->element) ? "i: "
                                                      : "f: ");
        append_number(out, attr->element, mf_attr_scalar(attr));
        break;
    case MF_ATTR_TYPE:
        mf_append(out, "type: ");
        mf_append_dtype(out, attr->type);
        break;
    case MF_ATTR_ARRAY:
        mf_append(out, "list { ");
        MF_EACH (i, attr->items) {
            written &= attr->items.items[i]->kind != MF_ATTR_ARRAY &&
                       mf_append_attr_value(out, attr->items.items[i]);
            mf_append(out, " ");
        }
        mf_append(out, "}");
        break;
    case MF_ATTR_DENSE: return append_tensor(out, attr);
    case MF_ATTR_RECORD: return append_record(out, attr);
    default: return false;
    }
    return written;
}
