#include "ir/type.h"

#include "ir/attr_printer.h"

#include <ctype.h>
#include <stdio.h>

const mf_type_def mf_opaque = {"", MF_VERBATIM};
const mf_type_def mf_wide_integer = {"", MF_VERBATIM | MF_FOREIGN_NUMBER};
const mf_type_def mf_foreign_complex = {"complex", MF_HAS_MEMBERS | MF_FOREIGN_NUMBER};

static const mf_type *keep(mf_arena *arena, mf_type type) {
    return mf_arena_copy(arena, &type, sizeof type);
}

const mf_type *mf_scalar_type(mf_arena *arena, mf_element element) {
    return keep(arena, (mf_type){.kind = MF_TYPE_SCALAR, .element = element});
}

const mf_type *mf_tensor_type(mf_arena *arena, mf_element element, mf_dims shape) {
    return mf_with_shape(arena, &(mf_type){.element = element}, shape);
}

const mf_type *mf_with_shape(mf_arena *arena, const mf_type *like, mf_dims shape) {
    const int64_t *sizes = mf_arena_copy(arena, shape.at, (size_t)shape.count * sizeof *sizes);
    return keep(arena,
                (mf_type){.kind = MF_TYPE_TENSOR,
                          .element = like->element,
                          .vector = like->vector,
                          .scalable = like->scalable && mf_dims_equal(shape, mf_shape_of(like))
                                          ? like->scalable
                                          : 0,
                          .foreign = mf_foreign_part(like),
                          .rank = shape.count,
                          .sizes = sizes});
}

const mf_type *mf_unranked_type(mf_arena *arena, const mf_type *like) {
    return keep(arena, (mf_type){.kind = MF_TYPE_TENSOR,
                                 .element = like->element,
                                 .foreign = mf_foreign_part(like),
                                 .rank = MF_UNRANKED});
}

const mf_type *mf_with_element(mf_arena *arena, const mf_type *like, mf_element element) {
    mf_type type = *like;
    type.element = element;
    type.foreign = NULL;
    return keep(arena, type);
}

const mf_type *mf_tuple_type(mf_arena *arena, mf_types members) {
    return keep(arena, (mf_type){.kind = MF_TYPE_TUPLE, .inputs = members});
}

const mf_type *mf_function_type(mf_arena *arena, mf_types inputs, mf_types results) {
    return keep(arena, (mf_type){.kind = MF_TYPE_FUNCTION, .inputs = inputs, .results = results});
}

const mf_type *mf_named_type(mf_arena *arena, const mf_type_def *def, mf_types members) {
    assert(!members.count || (def->traits & MF_HAS_MEMBERS));
    return keep(arena, (mf_type){.kind = MF_TYPE_NAMED, .def = def, .inputs = members});
}

const mf_type *mf_bare_type(mf_arena *arena, const mf_type_def *def) {
    return mf_named_type(arena, def, (mf_types){0});
}

const mf_type *mf_verbatim_type(mf_arena *arena, const mf_type_def *def, mf_span text) {
    assert(def->traits & MF_VERBATIM);
    return keep(arena, (mf_type){.kind = MF_TYPE_NAMED,
                                 .def = def,
                                 .parameters = mf_text_attr(arena, MF_ATTR_OPAQUE, text)});
}

static bool is_compound(const mf_type *type) {
    return type->kind != MF_TYPE_SCALAR && !mf_is_tensor(type);
}

static mf_types copy_types(mf_arena *arena, mf_types types) {
    mf_types copies = {0};
    MF_EACH (i, types)
        mf_push_in(arena, &copies, mf_copy_type(arena, types.items[i]));
    return copies;
}

const mf_type *mf_copy_type(mf_arena *arena, const mf_type *type) {
    mf_type copy = *type;
    copy.foreign = type->foreign ? mf_copy_type(arena, type->foreign) : NULL;
    copy.parameters = type->parameters ? mf_copy_attr(arena, type->parameters) : NULL;
    copy.contents = type->contents ? mf_copy_type(arena, type->contents) : NULL;
    if (is_compound(type)) {
        copy.inputs = copy_types(arena, type->inputs);
        copy.results = copy_types(arena, type->results);
    } else if (mf_is_tensor(type)) {
        copy.sizes =
            mf_arena_copy(arena, type->sizes, (size_t)MF_MAX(type->rank, 0) * sizeof *type->sizes);
        copy.encoding = type->encoding ? mf_copy_attr(arena, type->encoding) : NULL;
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
    assert(type->rank <= MF_MAX_RANK);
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

static bool has_trait(const mf_type *type, unsigned trait) {
    return type && type->def && (type->def->traits & trait);
}

int mf_count_leaves(mf_types types) {
    int count = 0;
    MF_EACH (i, types)
        count += types.items[i]->kind == MF_TYPE_TUPLE ? mf_count_leaves(types.items[i]->inputs)
                                                       : !mf_is_token(types.items[i]);
    return count;
}

bool mf_is_token(const mf_type *type) {
    return has_trait(type, MF_TOKEN);
}

bool mf_is_handle(const mf_type *type) {
    return has_trait(type->foreign, MF_HANDLE);
}

bool mf_holds_any_value(const mf_type *type) {
    return has_trait(type, MF_ANY_VALUE);
}

bool mf_is_memref(const mf_type *type) {
    return has_trait(type, MF_MEMREF);
}

mf_classes mf_type_class(const mf_type *type) {
    return mf_row_of(type) ? mf_row_of(type)->classes : mf_class_of(type->element);
}

bool mf_is_quantized(const mf_type *type) {
    return type->foreign && mf_is_integer(mf_stored_element(type));
}

mf_element mf_stored_element(const mf_type *type) {
    const mf_type *row = type->foreign;
    bool described =
        row && row->def && row->def->classes == MF_QUANTIZED && !(row->def->traits & MF_VERBATIM);
    mf_element storage =
        described ? mf_field(row->parameters, "storage")->type->element : type->element;
    return mf_is_integer(storage) && storage.bits > 1 ? storage : type->element;
}

const mf_type *mf_as_tensor(const mf_type *type) {
    if (has_trait(type, MF_SHAPED))
        return mf_field(type->parameters, "tensor")->type;
    return mf_is_tensor(type) ? type : NULL;
}

const mf_type *mf_element_type(mf_arena *arena, const mf_type *shaped) {
    const mf_type *tensor = mf_as_tensor(shaped);
    if (!tensor)
        return shaped;
    return tensor->foreign ? tensor->foreign : mf_scalar_type(arena, tensor->element);
}

bool mf_is_element_type(const mf_type *element, const mf_type *shaped) {
    const mf_type *tensor = mf_as_tensor(shaped);
    if (tensor && tensor->foreign)
        return mf_types_equal(element, tensor->foreign);
    return tensor && element->kind == MF_TYPE_SCALAR &&
           mf_same_element(element->element, tensor->element);
}

/* Text that is kept as written is the same whatever its spacing. */
static bool same_parameters(const mf_attr *ours, const mf_attr *theirs) {
    if (!ours || !theirs || ours->kind != MF_ATTR_OPAQUE || theirs->kind != MF_ATTR_OPAQUE)
        return mf_attrs_equal(ours, theirs);
    for (const char *a = ours->text.start, *b = theirs->text.start;; a++, b++) {
        while (isspace((unsigned char)*a))
            a++;
        while (isspace((unsigned char)*b))
            b++;
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool all_pairs(mf_types a, mf_types b, bool (*holds)(const mf_type *, const mf_type *)) {
    for (int i = 0; i < a.count && a.count == b.count; i++)
        if (!holds(a.items[i], b.items[i]))
            return false;
    return a.count == b.count;
}

bool mf_types_equal(const mf_type *a, const mf_type *b) {
    if (a == b || !a || !b)
        return a == b;
    if (a->kind != b->kind || a->vector != b->vector || a->rank != b->rank || a->def != b->def ||
        a->scalable != b->scalable || !mf_same_element(a->element, b->element))
        return false;
    if (is_compound(a))
        return same_parameters(a->parameters, b->parameters) &&
               all_pairs(a->inputs, b->inputs, mf_types_equal) &&
               all_pairs(a->results, b->results, mf_types_equal);
    for (int d = 0; d < a->rank; d++)
        if (a->sizes[d] != b->sizes[d])
            return false;
    return mf_types_equal(a->foreign, b->foreign) && same_parameters(a->encoding, b->encoding);
}

bool mf_same_element_type(const mf_type *a, const mf_type *b) {
    const mf_type *ours = mf_foreign_part(a), *theirs = mf_foreign_part(b);
    if (!ours && !theirs)
        return mf_same_element(a->element, b->element);
    if (mf_is_handle(a))
        return mf_is_handle(b) && ours->def == theirs->def;
    return mf_types_equal(ours, theirs) || (mf_type_class(a) & mf_type_class(b) & MF_QUANTIZED);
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
    if (a == b || !mf_is_tensor(a) || !mf_is_tensor(b) || a->vector != b->vector)
        return mf_types_equal(a, b);
    return mf_same_element_type(a, b) && (a->rank == MF_UNRANKED || b->rank == MF_UNRANKED ||
                                          mf_shapes_compatible(mf_shape_of(a), mf_shape_of(b)));
}

bool mf_conforms(const mf_tensor *value, const mf_type *type) {
    type = type->contents ? type->contents : type;
    if (mf_holds_any_value(type))
        return value->count || !mf_is_tuple(value);
    if (mf_is_tuple(value)) {
        if (type->kind != MF_TYPE_TUPLE)
            return value->count ? mf_is_handle(type) : mf_is_token(type);
        for (int i = 0; i < value->count && value->count == type->inputs.count; i++)
            if (!mf_conforms(mf_tuple_item(value, i), type->inputs.items[i]))
                return false;
        return value->count == type->inputs.count;
    }
    if (!mf_same_element(value->element, mf_stored_element(type)) ||
        (type->rank != value->shape.count && type->rank != MF_UNRANKED))
        return false;
    for (int d = 0; d < type->rank; d++)
        if (!mf_sizes_compatible(type->sizes[d], value->shape.at[d]))
            return false;
    return true;
}

void mf_append_sizes(mf_buffer *out, const mf_type *tensor) {
    mf_append(out, tensor->rank == MF_UNRANKED ? "*" : "");
    for (int d = 0; d < tensor->rank; d++) {
        mf_append(out, d ? "x" : "");
        if (tensor->sizes[d] == MF_DYNAMIC)
            mf_append(out, "?");
        else if (d < MF_MAX_RANK && tensor->scalable >> d & 1)
            mf_appendf(out, "[%lld]", (long long)(tensor->sizes[d] / MF_VSCALE));
        else
            mf_append_int(out, tensor->sizes[d]);
    }
}

void mf_append_shaped(mf_buffer *out, const mf_type *tensor) {
    mf_append_sizes(out, tensor);
    mf_append(out, tensor->rank ? "x" : "");
    if (tensor->foreign)
        mf_append_type(out, tensor->foreign);
    else
        mf_append_element(out, tensor->element);
}

static void append_tensor_type(mf_buffer *out, const mf_type *type) {
    mf_append(out, type->vector ? type->vector->name : "tensor");
    mf_append(out, "<");
    (type->vector && (type->vector->traits & MF_INDEX_LIST) ? mf_append_sizes
                                                            : mf_append_shaped)(out, type);
    if (type->encoding) {
        mf_append(out, ", ");
        mf_append_attr(out, type->encoding);
    }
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
    } else if (has_trait(type, MF_VERBATIM)) {
        mf_append_attr(out, type->parameters);
    } else if (type->def && !type->inputs.count) {
        mf_append(out, type->def->name);
        if (type->parameters)
            mf_append_defined(out, type->def->parameters, type->parameters);
    } else if (type->def || type->kind == MF_TYPE_TUPLE) {
        mf_appendf(out, "%s<", type->def ? type->def->name : "tuple");
        mf_append_types(out, type->inputs);
        mf_append(out, ">");
    } else if (type->kind == MF_TYPE_FUNCTION) {
        mf_append(out, "(");
        mf_append_types(out, type->inputs);
        mf_append(out, ") -> ");
        append_result_types(out, type->results);
    } else {
        mf_append_element(out, type->element);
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
