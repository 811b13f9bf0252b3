#include "ir/attr_printer.h"

#include <ctype.h>

static void append_name(mf_buffer *out, mf_span name) {
    bool bare = name.length && (isalpha((unsigned char)name.start[0]) || name.start[0] == '_');
    for (size_t i = 0; i < name.length && bare; i++)
        bare = mf_is_name_character(name.start[i]);
    if (bare)
        mf_append_bytes(out, name.start, name.length);
    else
        mf_append_quoted(out, name);
}

void mf_append_symbol(mf_buffer *out, mf_span name) {
    mf_append(out, "@");
    append_name(out, name);
}

void mf_append_named_attr(mf_buffer *out, const mf_named_attr *attr) {
    append_name(out, mf_span_of(attr->name));
    if (attr->value->kind != MF_ATTR_UNIT) {
        mf_append(out, " = ");
        mf_append_attr(out, attr->value);
    }
}

void mf_append_inner(mf_buffer *out, const mf_attr *attr) {
    bool number = attr->kind == MF_ATTR_NUMBER;
    if (number && (mf_same_element(attr->element, MF_I64) ||
                   (mf_same_element(attr->element, MF_F64) && isfinite(mf_attr_scalar(attr).f))))
        mf_append_number(out, attr->element, attr->bits);
    else
        mf_append_attr(out, attr);
}

void mf_append_fields(mf_buffer *out, const mf_attr *record) {
    const char *separator = "";
    for (const char *const *name = record->def->words; *name; name++) {
        const mf_attr *value = mf_field(record, *name);
        mf_dims dims;
        bool list = value && value->kind == MF_ATTR_LIST && mf_read_dims(value, &dims);
        if (!value || (list && dims.count == 0 && !record->def->prints_empty))
            continue;
        mf_appendf(out, "%s%s = ", separator, *name);
        if (list)
            mf_append_dims(out, dims);
        else
            mf_append_inner(out, value);
        separator = ", ";
    }
}

static void append_flags(mf_buffer *out, const mf_attr_def *def, uint64_t flags) {
    mf_append(out, flags ? "" : "none");
    for (int i = 0; def->words[i]; i++)
        if (flags >> i & 1)
            mf_appendf(out, "%s%s", def->words[i], flags >> (i + 1) ? ", " : "");
}

void mf_append_defined(mf_buffer *out, const mf_attr_def *def, const mf_attr *attr) {
    mf_append(out, mf_is_bracketed(def) ? "<" : "");
    if (def->spelling == MF_SPELL_RECORD)
        (def->print ? def->print : mf_append_fields)(out, attr);
    else if (def->spelling == MF_SPELL_FLAGS)
        append_flags(out, def, attr->bits);
    else
        mf_append(out, def->words[attr->bits]);
    mf_append(out, mf_is_bracketed(def) ? ">" : "");
}

static void append_dialect_attr(mf_buffer *out, const mf_attr *attr) {
    const mf_attr_def *def = attr->def;
    if (def->spelling == MF_SPELL_STRING) {
        mf_appendf(out, "\"%s\"", def->words[attr->bits]);
        return;
    }
    if (!attr->dialect) { /* a builtin one */
        mf_append(out, def->name);
        mf_append_defined(out, def, attr);
        return;
    }
    bool dotted = def->dotted_in && mf_streq(def->dotted_in, attr->dialect);
    if (def->spelling == MF_SPELL_WORD && !dotted)
        mf_appendf(out, "#%s<%s ", attr->dialect, def->name);
    else
        mf_appendf(out, "#%s.%s%s", attr->dialect, def->name, mf_is_bracketed(def) ? "" : "<");
    mf_append_defined(out, def, attr);
    mf_append(out, mf_is_bracketed(def) ? "" : ">");
}

static void append_list(mf_buffer *out, const mf_attr *list) {
    mf_append(out, "array<");
    mf_append_element(out, list->element);
    MF_EACH (i, *list) {
        mf_append(out, i ? ", " : ": ");
        mf_append_number(out, list->element, list->entries[i]);
    }
    mf_append(out, ">");
}

static void append_container(mf_buffer *out, const mf_attr *attr) {
    bool array = attr->kind == MF_ATTR_ARRAY;
    mf_append(out, array ? "[" : "{");
    for (int i = 0; i < (array ? attr->items.count : attr->fields.count); i++) {
        mf_append(out, i ? ", " : "");
        if (array)
            mf_append_inner(out, attr->items.items[i]);
        else
            mf_append_named_attr(out, &attr->fields.items[i]);
    }
    mf_append(out, array ? "]" : "}");
}

void mf_append_attr(mf_buffer *out, const mf_attr *attr) {
    switch (attr->kind) {
    case MF_ATTR_UNIT: mf_append(out, "unit"); break;
    case MF_ATTR_STRING: mf_append_quoted(out, attr->text); break;
    case MF_ATTR_SYMBOL: mf_append_symbol(out, attr->text); break;
    case MF_ATTR_OPAQUE: mf_append_bytes(out, attr->text.start, attr->text.length); break;
    case MF_ATTR_TYPE: mf_append_type(out, attr->type); break;
    case MF_ATTR_AFFINE:
        mf_append(out, attr->map->is_set ? "affine_set<" : "affine_map<");
        mf_append_affine(out, attr->map);
        mf_append(out, ">");
        break;
    case MF_ATTR_LIST: append_list(out, attr); break;
    case MF_ATTR_ARRAY:
    case MF_ATTR_DICTIONARY: append_container(out, attr); break;
    case MF_ATTR_ENUM:
    case MF_ATTR_RECORD: append_dialect_attr(out, attr); break;
    case MF_ATTR_NUMBER:
        mf_append_number(out, attr->element, attr->bits);
        if (!mf_is_bool(attr->element)) {
            mf_append(out, " : ");
            mf_append_element(out, attr->element);
        }
        break;
    case MF_ATTR_DENSE:
        if (attr->resource)
            mf_appendf(out, "dense_resource<%s>", attr->resource);
        else
            mf_append_dense(out, attr->tensor, true);
        mf_append(out, " : ");
        mf_append_type(out, attr->type);
    }
}
