#include "dialect/tf/shape_attr.h"

#include "dialect/all.h"
#include "ir/attr_printer.h"
#include "text/type_parser.h"

const mf_type_def mf_tf_resource = {"!tf_type.resource", MF_HANDLE | MF_HAS_MEMBERS};
const mf_type_def mf_tf_variant = {"!tf_type.variant", MF_HANDLE | MF_HAS_MEMBERS};

const mf_type *mf_tf_handle_type(mf_arena *arena, const mf_type_def *kind, const mf_type *held) {
    mf_types members = {0};
    if (held)
        mf_push_in(arena, &members, mf_copy_type(arena, held));
    return mf_with_shape(arena, mf_named_type(arena, kind, members), MF_SCALAR_SHAPE);
}

const mf_type *mf_tf_held_type(const mf_type *handle) {
    mf_types held = mf_is_handle(handle) ? handle->foreign->inputs : (mf_types){0};
    return held.count == 1 && mf_is_tensor(held.items[0]) ? held.items[0] : NULL;
}

static bool parse_shape(mf_parser *parser, mf_named_attrs *fields) {
    mf_dims sizes = {0};
    if (mf_accept(parser, "*"))
        return true;
    while (mf_peek(parser) != '>')
        if ((sizes.count && !mf_parse_cross(parser)) || !mf_parse_size(parser, &sizes))
            return false;
    mf_put_attr(parser->arena, fields, "sizes", mf_dims_attr(parser->arena, sizes));
    return true;
}

static void print_shape(mf_buffer *out, const mf_attr *record) {
    mf_dims sizes;
    mf_tf_read_shape(record, &sizes);
    mf_append_sizes(out, &(mf_type){.rank = sizes.count, .sizes = sizes.at});
}

const mf_attr_def mf_tf_shape_def = {"shape", .parse = parse_shape, .print = print_shape};

const mf_attr *mf_tf_shape_attr(mf_arena *arena, const mf_type *tensor) {
    mf_named_attrs fields = {0};
    if (tensor->rank != MF_UNRANKED)
        mf_put_attr(arena, &fields, "sizes", mf_dims_attr(arena, mf_shape_of(tensor)));
    return mf_record_attr(arena, "tf_type", &mf_tf_shape_def, fields);
}

bool mf_tf_read_shape(const mf_attr *attr, mf_dims *shape) {
    const mf_attr *sizes = attr && attr->def == &mf_tf_shape_def ? mf_field(attr, "sizes") : NULL;
    *shape = sizes ? mf_attr_dims(sizes) : (mf_dims){.count = MF_UNRANKED};
    return sizes != NULL;
}

static bool parse_attr_value(mf_parser *parser, mf_named_attrs *fields) {
    mf_attr text = {MF_ATTR_STRING};
    return mf_parse_string(parser, &text.text) &&
           mf_put_attr(parser->arena, fields, "text", mf_keep_attr(parser->arena, text));
}

static void print_attr_value(mf_buffer *out, const mf_attr *record) {
    mf_append_attr(out, mf_field(record, "text"));
}

const mf_attr_def mf_tf_attr_value = {"attr_value", .parse = parse_attr_value,
                                      .print = print_attr_value};

static const mf_type *settle_string(mf_arena *arena, mf_type *type) {
    return mf_scalar_type(arena, MF_STRING);
}

static const mf_type_def string = {MF_STRING_NAME, .settle = settle_string};
static const mf_attr_def *const attrs[] = {&mf_tf_shape_def, &mf_tf_attr_value, NULL};
static const mf_type_def *const types[] = {&mf_tf_resource, &mf_tf_variant, &string,
                                           &(const mf_type_def){"!tf_type.control", MF_TOKEN},
                                           NULL};

const mf_dialect mf_tf_type_dialect = {.name = "tf_type", .attrs = attrs, .types = types};
