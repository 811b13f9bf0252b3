#include "text/trailer.h"

#include "ir/resource.h"
#include "text/attr_parser.h"
#include "text/literal.h"

#define REFERENCE "dense_resource<"

/* A blob is written as "0x", its alignment in this many bytes, and its data. */
enum { ALIGNMENT_BYTES = 4, BLOB_PREFIX = 2 + 2 * ALIGNMENT_BYTES };

/* "name:", where the name may be quoted. It is kept as written. */
static const char *parse_key(mf_parser *parser) {
    const char *start = parser->cursor.at;
    mf_span name;
    if (mf_peek(parser) == '"' ? !mf_parse_string(parser, &name) : !mf_accept_name(parser, &name)) {
        mf_expected(parser, "the name of a resource");
        return NULL;
    }
    const char *key = mf_arena_text(parser->arena, start, (size_t)(parser->word_end - start));
    return mf_expect(parser, ":") ? key : NULL;
}

static bool parse_blob(mf_parser *parser, mf_resource *entry) {
    const char *text = parser->cursor.at + 1;
    size_t length = mf_starts_with(parser->cursor.at, "\"0x") ? strcspn(text, "\"") : 0;
    if (length >= BLOB_PREFIX && length % 2 == 0 && text[length] == '"') {
        size_t size = (length - BLOB_PREFIX) / 2;
        entry->blob =
            mf_release_with(parser->arena, mf_tensor_new(MF_UINT(8), MF_DIMS((int64_t)size)));
        if (mf_decode_hex(text + 2, ALIGNMENT_BYTES, entry->alignment) &&
            mf_decode_hex(text + BLOB_PREFIX, size, entry->blob->data)) {
            mf_advance(parser, length + 2);
            return true;
        }
    }
    return mf_parse_error(parser, mf_here(parser),
                          "the blob of %s is not \"0x\", 4 bytes of alignment and its data, in "
                          "hexadecimal",
                          entry->key);
}

static bool parse_group(mf_parser *parser, const char *section) {
    const char *group = parse_key(parser);
    if (!group || !mf_expect(parser, "{"))
        return false;
    bool blobs = mf_streq(section, "dialect_resources") && mf_streq(group, "builtin");
    for (int i = 0; mf_more(parser, i, "}"); i++) {
        mf_resource entry = {section, group, parse_key(parser)};
        if (entry.key &&
            (blobs ? parse_blob(parser, &entry) : (entry.value = mf_parse_attr(parser)) != NULL))
            mf_push_in(parser->arena, &parser->module->resources, entry);
    }
    return !parser->failed;
}

bool mf_parse_trailer(mf_parser *parser) {
    mf_expect(parser, "{-#");
    for (int i = 0; mf_more(parser, i, "#-}"); i++) {
        const char *section = parse_key(parser);
        if (section && mf_expect(parser, "{"))
            for (int j = 0; mf_more(parser, j, "}"); j++)
                parse_group(parser, section);
    }
    return !parser->failed;
}

static mf_span unquoted(mf_span key) {
    return key.length >= 2 && key.start[0] == '"' ? (mf_span){key.start + 1, key.length - 2} : key;
}

/* `text` follows "dense_resource<". */
static mf_span key_at(const char *text) {
    text += strspn(text, " ");
    return *text == '"' ? (mf_span){text + 1, strcspn(text + 1, "\"")}
                        : (mf_span){text, strcspn(text, " >")};
}

typedef struct {
    mf_module *module;
    mf_map blobs; /* by key */
} loader;

/* A view of the blob, unless lanes have spare bits to clear. */
static mf_tensor *values_in(const mf_tensor *blob, const mf_type *type) {
    mf_tensor *values = mf_reshape(blob, mf_shape_of(type));
    values->element = type->element;
    if (type->element.bits % 8 == 0)
        return values;
    values = mf_unshare(values);
    for (int64_t lane = 0; lane < mf_lanes(values); lane++)
        mf_set_bits(values, lane, mf_get_bits(values, lane));
    return values;
}

static void load(void *context, mf_attr *attr) {
    const loader *work = context;
    if (attr->kind != MF_ATTR_OPAQUE || !mf_starts_with(attr->text.start, REFERENCE) ||
        !attr->type || !mf_is_tensor(attr->type) || !mf_is_plain(attr->type))
        return;
    const mf_resource *entry =
        mf_map_get(&work->blobs, key_at(attr->text.start + strlen(REFERENCE)));
    if (!entry ||
        entry->blob->count != mf_size_multiply(mf_dims_product(mf_shape_of(attr->type)),
                                               (int64_t)mf_element_size(attr->type->element)))
        return;
    mf_tensor *values = values_in(entry->blob, attr->type);
    *attr = *mf_dense_attr(&work->module->arena, attr->type, values);
    attr->resource = entry->key;
    mf_release(values);
}

void mf_load_resources(mf_module *module) {
    loader work = {module};
    mf_arena arena = {0};
    MF_EACH (i, module->resources) {
        mf_resource *entry = &module->resources.items[i];
        if (entry->blob)
            *mf_map_slot(&arena, &work.blobs, unquoted(mf_span_of(entry->key))) = entry;
    }
    if (work.blobs.count)
        mf_visit_attrs(module->root, load, &work);
    mf_arena_free(&arena);
}

static void find_references(const char *text, mf_arena *arena, mf_map *named) {
    while ((text = strstr(text, REFERENCE))) {
        text += strlen(REFERENCE);
        mf_span key = key_at(text);
        text = key.start + key.length;
        key.start = mf_arena_text(arena, key.start, key.length);
        *mf_map_slot(arena, named, key) = named;
    }
}

/* Closes what `last` was in and opens what `entry` is in, as far as they differ. */
static void print_place(mf_buffer *out, const mf_resource *last, const mf_resource *entry) {
    bool same_section = last && mf_streq(last->section, entry->section);
    if (!same_section)
        mf_appendf(out, "%s\n  %s: {", last ? "\n    }\n  }," : "\n{-#", entry->section);
    if (same_section && mf_streq(last->group, entry->group))
        mf_append(out, ",");
    else
        mf_appendf(out, "%s\n    %s: {", same_section ? "\n    }," : "", entry->group);
}

static void print_entry(mf_buffer *out, const mf_resource *entry) {
    mf_appendf(out, "\n      %s: ", entry->key);
    if (!entry->blob) {
        mf_append_attr(out, entry->value);
        return;
    }
    mf_append(out, "\"0x");
    mf_append_hex(out, entry->alignment, ALIGNMENT_BYTES);
    mf_append_hex(out, entry->blob->data, mf_data_size(entry->blob));
    mf_append(out, "\"");
}

void mf_print_trailer(mf_buffer *out, size_t start, const mf_module *module) {
    mf_arena arena = {0};
    mf_map named = {0};
    if (module->resources.count)
        find_references(out->bytes + start, &arena, &named);
    const mf_resource *last = NULL;
    MF_EACH (i, module->resources) {
        const mf_resource *entry = &module->resources.items[i];
        if (entry->blob && !mf_map_get(&named, unquoted(mf_span_of(entry->key))))
            continue;
        print_place(out, last, entry);
        print_entry(out, entry);
        last = entry;
    }
    mf_append(out, last ? "\n    }\n  }\n#-}\n" : "");
    mf_arena_free(&arena);
}
