#include "ir/type.h"

#include <ctype.h>
#include <stdio.h>

static const mf_type *keep(mf_arena *arena, mf_type type) {
    return mf_arena_copy(arena, &type, sizeof type);
}

static const char *keep_text(mf_arena *arena, const char *text) {
    return text ? mf_arena_text(arena, text, strlen(text)) : NULL;
}

const mf_type *mf_scalar_type(mf_arena *arena, mf_element element) {
    return keep(arena, (mf_type){.kind = MF_TYPE_SCALAR, .element = element});
}

const mf_type *mf_tensor_type(mf_arena *arena, mf_element element, mf_dims shape) {
    return mf_with_shape(arena, &(mf_type){.element = element}, shape);
}

const mf_type *mf_with_shape(mf_arena *arena, const mf_type *like, mf_dims shape) {
    const int64_t *sizes = mf_arena_copy(arena, shape.at, (size_t)shape.count * sizeof *sizes);
    return keep(arena, (mf_type){.kind = MF_TYPE_TENSOR,
                                 .element = like->element,
                                 .vector = like->vector,
                                 .text = like->text,
                                 .rank = shape.count,
                                 .sizes = sizes});
}

const mf_type *mf_unranked_type(mf_arena *arena, const mf_type *like) {
    return keep(arena, (mf_type){.kind = MF_TYPE_TENSOR,
                                 .element = like->element,
                                 .text = like->text,
                                 .rank = MF_UNRANKED});
}

const mf_type *mf_with_element(mf_arena *arena, const mf_type *like, mf_element element) {
    mf_type type = *like;
    type.element = element;
    type.text = NULL;
    return keep(arena, type);
}

const mf_type *mf_tuple_type(mf_arena *arena, mf_types members) {
    return keep(arena, (mf_type){.kind = MF_TYPE_TUPLE, .inputs = members});
}

const mf_type *mf_function_type(mf_arena *arena, mf_types inputs, mf_types results) {
    return keep(arena, (mf_type){.kind = MF_TYPE_FUNCTION, .inputs = inputs, .results = results});
}

const mf_type *mf_opaque_type(mf_arena *arena, const char *text) {
    return keep(arena, (mf_type){.kind = MF_TYPE_OPAQUE, .text = keep_text(arena, text)});
}

static bool is_compound(const mf_type *type) {
    return type->kind == MF_TYPE_TUPLE || type->kind == MF_TYPE_FUNCTION;
}

static mf_types copy_types(mf_arena *arena, mf_types types) {
    mf_types copies = {0};
    MF_EACH (i, types)
        mf_push_in(arena, &copies, mf_copy_type(arena, types.items[i]));
    return copies;
}

const mf_type *mf_copy_type(mf_arena *arena, const mf_type *type) {
    mf_type copy = *type;
    copy.text = keep_text(arena, type->text);
    copy.contents = type->contents ? mf_copy_type(arena, type->contents) : NULL;
    if (is_compound(type)) {
        copy.inputs = copy_types(arena, type->inputs);
        copy.results = copy_types(arena, type->results);
    } else if (mf_is_tensor(type)) {
        copy.sizes =
            mf_arena_copy(arena, type->sizes, (size_t)MF_MAX(type->rank, 0) * sizeof *type->sizes);
        copy.encoding = keep_text(arena, type->encoding);
    }
    return keep(arena, copy);
}

const mf_type *mf_type_of(mf_arena *arena, const mf_type *declared, const mf_tensor *value) {
    if (mf_is_static(declared))
        return declared;
    if (mf_is_tensor(declared))
        return mf_with_shape(arena, declared, value->shape);
    mf_types members = {0};
    MF_EACH (i, declared->inputs)
        mf_push_in(arena, &members,
                   mf_type_of(arena, declared->inputs.items[i], mf_tuple_item(value, i)));
    return mf_tuple_type(arena, members);
}

mf_dims mf_shape_of(const mf_type *type) {
    mf_dims shape = {.count = MF_MAX(type->rank, 0)};
    MF_EACH (d, shape)
        shape.at[d] = type->sizes[d];
    return shape;
}

bool mf_is_static(const mf_type *type) {
    for (int d = 0; d < type->rank; d++)
        if (type->sizes[d] == MF_DYNAMIC)
            return false;
    for (int i = 0; type->kind == MF_TYPE_TUPLE && i < type->inputs.count; i++)
        if (!mf_is_static(type->inputs.items[i]))
            return false;
    return type->rank != MF_UNRANKED;
}

bool mf_is_plain(const mf_type *type) {
    return type->element.kind != MF_KIND_NONE && mf_is_static(type);
}

bool mf_is_token(const mf_type *type) {
    return type->kind == MF_TYPE_OPAQUE &&
           (mf_ends_with(type->text, ".token") || mf_ends_with(type->text, ".control") ||
            mf_ends_with(type->text, ".chain") || mf_streq(type->text, "none"));
}

/* The length of its name, or 0. What it holds may follow that, in angle brackets. */
static size_t handle_name_length(const mf_type *type) {
    mf_span name = {type->text, mf_is_tensor(type) && type->text ? strcspn(type->text, "<") : 0};
    return mf_span_is(name, "!tf_type.resource") || mf_span_is(name, "!tf_type.variant")
               ? name.length
               : 0;
}

bool mf_is_handle(const mf_type *type) {
    return handle_name_length(type) > 0;
}

bool mf_is_memref(const mf_type *type) {
    return type->kind == MF_TYPE_OPAQUE && mf_starts_with(type->text, "memref");
}

mf_classes mf_type_class(const mf_type *type) {
    return type->text && mf_starts_with(type->text, "!quant.") ? MF_QUANTIZED
                                                               : mf_class_of(type->element);
}

/* Opaque text is the same whatever its spacing. */
static bool same_text(const char *a, const char *b) {
    if (!a || !b)
        return a == b;
    for (;; a++, b++) {
        while (isspace((unsigned char)*a))
            a++;
        while (isspace((unsigned char)*b))
            b++;
        if (*a != *b || !*a)
            return *a == *b;
    }
}

mf_span mf_written_sizes(const mf_type *type) {
    const char *start = type->text + strcspn(type->text, "<"), *end = start += *start == '<';
    for (size_t size; (size = strspn(end, "0123456789?*[] ")) && end[size] == 'x';)
        end += size + 1;
    return (mf_span){start, (size_t)(end - start)};
}

int mf_written_rank(const mf_type *type) {
    mf_span sizes = mf_written_sizes(type);
    int rank = 0;
    for (size_t i = 0; i < sizes.length; i++)
        rank += sizes.start[i] == 'x';
    return rank;
}

bool mf_is_element_type(const mf_type *element, const mf_type *shaped) {
    shaped = shaped->contents ? shaped->contents : shaped;
    if (!shaped->text)
        return mf_is_tensor(shaped) && element->kind == MF_TYPE_SCALAR &&
               mf_same_element(element->element, shaped->element);
    mf_buffer own = {0};
    mf_append_type(&own, element);
    mf_span sizes = mf_is_tensor(shaped) ? (mf_span){shaped->text} : mf_written_sizes(shaped);
    const char *written = sizes.start + sizes.length;
    bool same = same_text(written, own.bytes) ||
                (mf_starts_with(written, own.bytes) && strchr(", >", written[own.length]));
    mf_buffer_free(&own);
    return same;
}

static bool all_pairs(mf_types a, mf_types b, bool (*holds)(const mf_type *, const mf_type *)) {
    for (int i = 0; i < a.count && a.count == b.count; i++)
        if (!holds(a.items[i], b.items[i]))
            return false;
    return a.count == b.count;
}

bool mf_types_equal(const mf_type *a, const mf_type *b) {
    if (a == b)
        return true;
    if (a->kind != b->kind || a->vector != b->vector || a->rank != b->rank ||
        !mf_same_element(a->element, b->element) || !same_text(a->text, b->text))
        return false;
    if (is_compound(a))
        return all_pairs(a->inputs, b->inputs, mf_types_equal) &&
               all_pairs(a->results, b->results, mf_types_equal);
    for (int d = 0; d < a->rank; d++)
        if (a->sizes[d] != b->sizes[d])
            return false;
    return same_text(a->encoding, b->encoding);
}

bool mf_same_element_type(const mf_type *a, const mf_type *b) {
    if (!a->text && !b->text)
        return mf_same_element(a->element, b->element);
    if (mf_is_handle(a))
        return handle_name_length(a) == handle_name_length(b);
    return same_text(a->text, b->text) || (mf_type_class(a) & mf_type_class(b) & MF_QUANTIZED);
}

bool mf_shapes_compatible(mf_dims a, mf_dims b) {
    for (int d = 0; d < a.count && a.count == b.count; d++)
        if (!mf_sizes_compatible(a.at[d], b.at[d]))
            return false;
    return a.count == b.count;
}

bool mf_types_compatible(const mf_type *a, const mf_type *b) {
    if (a->kind == MF_TYPE_TUPLE && b->kind == MF_TYPE_TUPLE)
        return all_pairs(a->inputs, b->inputs, mf_types_compatible);
    if (a == b || !mf_is_tensor(a) || !mf_is_tensor(b) || a->vector || b->vector)
        return mf_types_equal(a, b);
    return mf_same_element_type(a, b) && (a->rank == MF_UNRANKED || b->rank == MF_UNRANKED ||
                                          mf_shapes_compatible(mf_shape_of(a), mf_shape_of(b)));
}

bool mf_conforms(const mf_tensor *value, const mf_type *type) {
    type = type->contents ? type->contents : type;
    if (mf_is_tuple(value)) {
        if (type->kind != MF_TYPE_TUPLE)
            return value->count ? mf_is_handle(type) : mf_is_token(type);
        for (int i = 0; i < value->count && value->count == type->inputs.count; i++)
            if (!mf_conforms(mf_tuple_item(value, i), type->inputs.items[i]))
                return false;
        return value->count == type->inputs.count;
    }
    if (!mf_same_element(value->element, type->element) ||
        (type->rank != value->shape.count && type->rank != MF_UNRANKED))
        return false;
    for (int d = 0; d < type->rank; d++)
        if (!mf_sizes_compatible(type->sizes[d], value->shape.at[d]))
            return false;
    return true;
}

static void append_element_type(mf_buffer *out, const mf_type *type) {
    if (type->text)
        mf_append(out, type->text);
    else
        mf_append_element(out, type->element);
}

static void append_tensor_type(mf_buffer *out, const mf_type *type) {
    mf_append(out, type->vector ? "vector<" : type->rank == MF_UNRANKED ? "tensor<*x" : "tensor<");
    for (int d = 0; d < type->rank; d++) {
        if (type->sizes[d] == MF_DYNAMIC)
            mf_append(out, "?");
        else
            mf_append_int(out, type->sizes[d]);
        mf_append(out, "x");
    }
    append_element_type(out, type);
    if (type->encoding)
        mf_appendf(out, ", %s", type->encoding);
    mf_append(out, ">");
}

/* What follows an arrow: in parentheses unless there is just one. */
static void append_result_types(mf_buffer *out, mf_types types) {
    bool bare = types.count == 1 && types.items[0]->kind != MF_TYPE_FUNCTION;
    mf_append(out, bare ? "" : "(");
    mf_append_types(out, types);
    mf_append(out, bare ? "" : ")");
}

void mf_append_type(mf_buffer *out, const mf_type *type) {
    if (mf_is_tensor(type)) {
        append_tensor_type(out, type);
    } else if (type->kind == MF_TYPE_TUPLE) {
        mf_append(out, "tuple<");
        mf_append_types(out, type->inputs);
        mf_append(out, ">");
    } else if (type->kind == MF_TYPE_FUNCTION) {
        mf_append(out, "(");
        mf_append_types(out, type->inputs);
        mf_append(out, ") -> ");
        append_result_types(out, type->results);
    } else {
        append_element_type(out, type);
    }
}

void mf_append_types(mf_buffer *out, mf_types types) {
    MF_EACH (i, types) {
        mf_append(out, i ? ", " : "");
        mf_append_type(out, types.items[i]);
    }
}

static mf_short_text shorten(mf_buffer *buffer) {
    mf_short_text result;
    snprintf(result.text, sizeof result.text, "%s", mf_buffer_text(buffer));
    mf_buffer_free(buffer);
    return result;
}

mf_short_text mf_type_text(const mf_type *type) {
    mf_buffer buffer = {0};
    mf_append_type(&buffer, type);
    return shorten(&buffer);
}

mf_short_text mf_value_type_text(const mf_tensor *value) {
    if (mf_is_tuple(value))
        return (mf_short_text){"a tuple"};
    return mf_type_text(&(mf_type){.kind = MF_TYPE_TENSOR,
                                   .element = value->element,
                                   .rank = value->shape.count,
                                   .sizes = value->shape.at});
}

mf_short_text mf_dims_text(mf_dims dims) {
    mf_buffer buffer = {0};
    mf_append_dims(&buffer, dims);
    return shorten(&buffer);
}
