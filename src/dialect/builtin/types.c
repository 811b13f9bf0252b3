#include "dialect/builtin/builtin.h"
#include "ir/attr_printer.h"
#include "text/parser.h"

#include <ctype.h>

static bool parse_vector(mf_parser *parser, mf_named_attrs *fields) {
    mf_dims shape = {0};
    unsigned scalable = 0;
    while (mf_peek(parser) == '[' || isdigit((unsigned char)mf_peek(parser))) {
        bool scales = mf_accept(parser, "[");
        if (!mf_parse_size(parser, &shape) || (scales && !mf_expect(parser, "]")) ||
            !mf_parse_cross(parser))
            return false;
        int64_t *size = &shape.at[shape.count - 1];
        scalable |= (unsigned)scales << (shape.count - 1);
        *size = scales && *size > 0 ? mf_size_multiply(*size, MF_VSCALE) : *size;
        if (*size >= MF_HUGE)
            return mf_parse_exceeded(parser, MF_LIMIT_ELEMENTS, "this size");
    }
    mf_location where = mf_here(parser);
    mf_type *tensor = mf_parse_shaped(parser, shape);
    if (!tensor || !mf_is_static(tensor))
        return mf_parse_error(parser, where, "a vector needs a static shape");
    tensor->scalable = scalable;
    mf_put_attr(parser->arena, fields, "tensor", mf_type_attr(parser->arena, tensor));
    return true;
}

static void print_vector(mf_buffer *out, const mf_attr *record) {
    mf_append_shaped(out, mf_field(record, "tensor")->type);
}

static const mf_type *settle_vector(mf_arena *arena, mf_type *type) {
    if (mf_as_tensor(type)->foreign)
        return type;
    *type = *mf_as_tensor(type);
    type->vector = &mf_vector_type;
    return type;
}

const mf_type *mf_vector_of(mf_arena *arena, mf_element element, mf_dims shape) {
    return mf_with_shape(arena, &(mf_type){.element = element, .vector = &mf_vector_type}, shape);
}

/* Sizes that no tensor may have, being too many or too large, become the parameter "sizes". */
static const mf_type *parse_any_sizes(mf_parser *parser, mf_named_attrs *fields) {
    MF_ARRAY(int64_t) sizes = {0};
    mf_dims shape = {0};
    while (mf_peek(parser) == '?' || isdigit((unsigned char)mf_peek(parser))) {
        int64_t size = MF_DYNAMIC;
        if ((!mf_accept(parser, "?") && !mf_parse_int(parser, &size)) || !mf_parse_cross(parser))
            return NULL;
        mf_push_in(&parser->scratch, &sizes, size);
        if (size < MF_HUGE)
            mf_dims_push(&shape, size);
    }
    mf_type *tensor = mf_parse_shaped(parser, shape);
    if (tensor && shape.count < sizes.count) {
        tensor->rank = MF_UNRANKED;
        mf_put_attr(parser->arena, fields, "sizes",
                    mf_list_attr(parser->arena, MF_I64, sizes.items, sizes.count));
    }
    return tensor;
}

/* A layout and a memory space may follow the elements. Alone, any but a map or strides is a space.
 * As in MLIR, the identity and the space 0 are the same as none. */
static bool parse_memref(mf_parser *parser, mf_named_attrs *fields) {
    const mf_type *tensor = parse_any_sizes(parser, fields);
    mf_put_attr(parser->arena, fields, "tensor", mf_type_attr(parser->arena, tensor));
    for (int i = 0; i < 2 && !parser->failed && mf_accept(parser, ","); i++) {
        const mf_attr *attr = mf_parse_attr(parser);
        i += attr && attr->kind != MF_ATTR_AFFINE && attr->def != &mf_strided_layout &&
             mf_peek(parser) != ',';
        if (attr && !(i ? attr->kind == MF_ATTR_NUMBER && !attr->bits : mf_is_identity_map(attr)))
            mf_put_attr(parser->arena, fields, i ? "space" : "layout", attr);
    }
    return !parser->failed;
}

static void print_memref(mf_buffer *out, const mf_attr *record) {
    mf_type tensor = *mf_field(record, "tensor")->type;
    const mf_attr *sizes = mf_field(record, "sizes");
    if (sizes) {
        tensor.rank = sizes->count;
        tensor.sizes = (const int64_t *)sizes->entries;
    }
    mf_append_shaped(out, &tensor);
    for (const char *const *name = MF_WORDS("layout", "space"); *name; name++) {
        if (mf_field(record, *name)) {
            mf_append(out, ", ");
            mf_append_inner(out, mf_field(record, *name));
        }
    }
}

/* The dimensions of an element that is a vector follow the memref's own. */
static const mf_type *settle_memref(mf_arena *arena, mf_type *type) {
    const mf_type *tensor = mf_as_tensor(type), *vector = tensor->foreign;
    if (mf_field(type->parameters, "sizes"))
        return type;
    if (!vector)
        type->contents = tensor;
    else if (vector->vector && tensor->rank != MF_UNRANKED &&
             tensor->rank + vector->rank <= MF_MAX_RANK)
        type->contents = mf_tensor_type(arena, vector->element,
                                        mf_dims_join(mf_shape_of(tensor), mf_shape_of(vector)));
    return type;
}

static const mf_attr_def vector_parameters = {
    .words = MF_WORDS("tensor"), .parse = parse_vector, .print = print_vector};
static const mf_attr_def memref_parameters = {.words =
                                                  MF_WORDS("tensor", "sizes", "layout", "space"),
                                              .parse = parse_memref,
                                              .print = print_memref};

const mf_type_def mf_vector_type = {"vector", MF_SHAPED | MF_FOREIGN_NUMBER, &vector_parameters,
                                    .settle = settle_vector};

static const mf_type_def memref_type = {"memref", MF_SHAPED | MF_MEMREF, &memref_parameters,
                                        .settle = settle_memref};

const mf_type *mf_memref_type(mf_arena *arena, const mf_type *tensor, const mf_view *layout) {
    mf_type *type = (mf_type *)mf_bare_type(arena, &memref_type);
    mf_named_attrs fields = {0};
    mf_put_attr(arena, &fields, "tensor", mf_type_attr(arena, tensor));
    if (layout)
        mf_put_attr(
            arena, &fields, "layout",
            mf_strided_attr(arena, layout->strides.at, layout->strides.count, layout->offset));
    type->parameters = mf_record_attr(arena, NULL, &memref_parameters, fields);
    return settle_memref(arena, type);
}

const mf_type_def *const mf_builtin_types[] = {
    &mf_vector_type,
    &memref_type,
    &(const mf_type_def){"none", MF_TOKEN},
    &(const mf_type_def){"f80", MF_FOREIGN_NUMBER},
    &(const mf_type_def){"f128", MF_FOREIGN_NUMBER},
    NULL,
};
