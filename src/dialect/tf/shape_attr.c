#include "dialect/tf/shape_attr.h"

#include "text/type_parser.h"

#define PREFIX "#tf_type.shape<"

const mf_attr *mf_tf_shape_attr(mf_arena *arena, const mf_type *tensor) {
    mf_buffer text = {0};
    mf_append(&text, tensor->rank == MF_UNRANKED ? PREFIX "*" : PREFIX);
    for (int d = 0; d < tensor->rank; d++) {
        mf_append(&text, d ? "x" : "");
        if (tensor->sizes[d] == MF_DYNAMIC)
            mf_append(&text, "?");
        else
            mf_append_int(&text, tensor->sizes[d]);
    }
    mf_append(&text, ">");
    const mf_attr *attr = mf_text_attr(arena, MF_ATTR_OPAQUE, mf_buffer_span(&text));
    mf_buffer_free(&text);
    return attr;
}

bool mf_tf_read_shape(const mf_attr *attr, mf_dims *shape) {
    *shape = (mf_dims){.count = -1};
    if (!attr || attr->kind != MF_ATTR_OPAQUE || !mf_starts_with(attr->text.start, PREFIX))
        return false;
    mf_dims sizes = {0};
    mf_span rest = mf_span_of(attr->text.start + strlen(PREFIX));
    for (rest = mf_trim(mf_split(&rest, '>')); rest.length;) {
        mf_span word = mf_trim(mf_split(&rest, 'x'));
        bool digits =
            word.length && word.length < 16 && strspn(word.start, "0123456789") == word.length;
        if (sizes.count == MF_MAX_RANK || (!digits && !mf_span_is(word, "?")))
            return false;
        int64_t size = 0;
        for (size_t i = 0; digits && i < word.length; i++)
            size = 10 * size + (word.start[i] - '0');
        mf_dims_push(&sizes, digits ? size : MF_DYNAMIC);
    }
    *shape = sizes;
    return true;
}

const mf_type *mf_tf_handle_type(mf_arena *arena, const char *kind, const mf_type *held) {
    mf_buffer text = {0};
    mf_appendf(&text, "!tf_type.%s", kind);
    if (held) {
        mf_append(&text, "<");
        mf_append_type(&text, held);
        mf_append(&text, ">");
    }
    const mf_type *type = mf_with_shape(arena, mf_opaque_type(arena, text.bytes), MF_SCALAR_SHAPE);
    mf_buffer_free(&text);
    return type;
}

const mf_type *mf_tf_held_type(mf_arena *arena, const mf_type *handle) {
    const char *inside = mf_is_handle(handle) ? strchr(handle->text, '<') : NULL;
    if (!inside)
        return NULL;
    mf_limits limits = mf_default_limits();
    mf_parser parser = {
        .registry = &(mf_registry){0}, .limits = &limits, .arena = arena, .error = &(mf_error){0}};
    mf_parser_start(&parser, mf_span_of(inside + 1), 1);
    const mf_type *held = mf_parse_type(&parser);
    bool alone = held && mf_is_tensor(held) && mf_peek(&parser) == '>';
    mf_arena_free(&parser.scratch);
    return alone ? held : NULL;
}
