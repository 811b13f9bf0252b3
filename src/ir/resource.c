#include "ir/resource.h"

static const char *copy_text(mf_arena *arena, const char *text) {
    return mf_arena_text(arena, text, strlen(text));
}

void mf_copy_resources(mf_module *to, const mf_module *from) {
    mf_arena *arena = &to->arena;
    MF_EACH (i, from->resources) {
        mf_resource entry = from->resources.items[i];
        entry.section = copy_text(arena, entry.section);
        entry.group = copy_text(arena, entry.group);
        entry.key = copy_text(arena, entry.key);
        if (entry.blob)
            mf_release_with(arena, mf_retain(entry.blob));
        else
            entry.value = mf_copy_attr(arena, entry.value);
        mf_push_in(arena, &to->resources, entry);
    }
}

mf_resource *mf_reproducer_pipeline(const mf_module *module) {
    MF_EACH (i, module->resources) {
        mf_resource *entry = &module->resources.items[i];
        if (mf_streq(entry->group, "mlir_reproducer") && mf_streq(entry->key, "pipeline") &&
            entry->value && entry->value->kind == MF_ATTR_STRING)
            return entry;
    }
    return NULL;
}

static void visit_attr(const mf_attr *attr, void (*visit)(void *, mf_attr *), void *context) {
    visit(context, (mf_attr *)attr);
    for (int i = 0; attr->kind == MF_ATTR_ARRAY && i < attr->items.count; i++)
        visit_attr(attr->items.items[i], visit, context);
    for (int i = 0; (attr->kind == MF_ATTR_DICTIONARY || attr->kind == MF_ATTR_RECORD) &&
                    i < attr->fields.count;
         i++)
        visit_attr(attr->fields.items[i].value, visit, context);
}

void mf_visit_attrs(const mf_op *root, void (*visit)(void *context, mf_attr *attr), void *context) {
    for (const mf_op *op = root; op; op = mf_next_within(op, root))
        MF_EACH (i, op->attrs)
            visit_attr(op->attrs.items[i].value, visit, context);
}

typedef struct {
    void (*visit)(void *context, mf_span name);
    void *context;
} symbol_visitor;

/* An attribute that is kept as text may name symbols too. */
static void find_symbols(void *context, mf_attr *attr) {
    const symbol_visitor *to = context;
    if (attr->kind == MF_ATTR_SYMBOL)
        to->visit(to->context, attr->text);
    for (const char *at = attr->text.start; attr->kind == MF_ATTR_OPAQUE && (at = strchr(at, '@'));
         at++)
        to->visit(to->context, (mf_span){at + 1, strcspn(at + 1, " ,:>])}")});
}

void mf_visit_symbols(const mf_op *root, void (*visit)(void *, mf_span name), void *context) {
    mf_visit_attrs(root, find_symbols, &(symbol_visitor){visit, context});
}

static void forget_blob(void *context, mf_attr *attr) {
    if (attr->resource)
        attr->resource = NULL;
}

void mf_spell_out_resources(const mf_op *root) {
    mf_visit_attrs(root, forget_blob, NULL);
}
