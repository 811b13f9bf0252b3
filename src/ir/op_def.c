#include "ir/op_def.h"

#include <stdio.h>

static const mf_op_def *completed(mf_registry *registry, const mf_op_def *def) {
    assert(def->eval || (!def->compute && !def->formula));
    if (!def->like)
        return def;
    const mf_op_kind *model = mf_find_kind(registry, mf_span_of(def->like));
    assert(model && model->def->results == def->results);
    mf_op_def *row = mf_arena_copy(&registry->arena, def, sizeof *def);
    memcpy(&row->signature, &model->def->signature,
           offsetof(mf_op_def, generate) - offsetof(mf_op_def, signature));
    row->access = model->def->access;
    return row;
}

static void add_rows(mf_registry *registry, const mf_dialect *dialect, const mf_op_table *tables) {
    mf_arena *arena = &registry->arena;
    for (const mf_op_table *table = tables; table && *table; table++) {
        for (const mf_op_def *def = *table; def->name; def++) {
            size_t size = strlen(dialect->name) + strlen(def->name) + 2;
            char *name = mf_arena_alloc(arena, size);
            snprintf(name, size, "%s.%s", dialect->name, def->name);
            void **slot = mf_map_slot(arena, &registry->by_name, mf_span_of(name));
            if (*slot)
                continue;
            *slot = mf_arena_copy(
                arena,
                &(mf_op_kind){name, completed(registry, def), dialect, registry->kinds.count},
                sizeof(mf_op_kind));
            mf_push_in(arena, &registry->kinds, *slot);
        }
    }
}

void mf_register(mf_registry *registry, const mf_dialect *dialect) {
    mf_push_in(&registry->arena, &registry->dialects, dialect);
    for (const mf_dialect *source = dialect; source; source = source->base)
        add_rows(registry, dialect, source->tables);
    for (const mf_type_def *const *def = dialect->types; def && *def; def++) {
        void **slot = mf_map_slot(&registry->arena, &registry->types, mf_span_of((*def)->name));
        assert(!*slot);
        *slot = (void *)*def;
    }
}

void mf_registry_free(mf_registry *registry) {
    mf_arena_free(&registry->arena);
    *registry = (mf_registry){0};
}

const mf_op_kind *mf_find_kind(const mf_registry *registry, mf_span name) {
    return mf_map_get(&registry->by_name, name);
}

const mf_op_kind *mf_kind_in(const mf_registry *registry, const mf_dialect *dialect,
                             const char *name) {
    char full[128];
    size_t prefix = strlen(dialect->name), length = strlen(name);
    if (prefix + length + 2 > sizeof full)
        return NULL;
    memcpy(full, dialect->name, prefix);
    full[prefix] = '.';
    memcpy(full + prefix + 1, name, length + 1);
    return mf_find_kind(registry, (mf_span){full, prefix + 1 + length});
}

const mf_dialect *mf_find_dialect(const mf_registry *registry, mf_span name) {
    MF_EACH (i, registry->dialects)
        if (mf_span_is(name, registry->dialects.items[i]->name))
            return registry->dialects.items[i];
    return NULL;
}

const mf_attr_spec *mf_find_spec(const mf_op_def *def, mf_span name) {
    for (const mf_attr_spec *spec = def->attrs; spec && spec->name; spec++)
        if (mf_span_is(name, spec->name))
            return spec;
    return NULL;
}

int mf_choose_if(const mf_op *op, mf_scalar condition) {
    return !condition.u;
}
