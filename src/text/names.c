#include "text/names.h"

typedef struct {
    mf_value *value;
    int64_t index;
    mf_location where;
} placeholder;

typedef struct binding {
    mf_span name;
    struct binding *hidden;       /* what the name meant before */
    const struct mf_names *owner; /* the isolated scope that it belongs to, or a label's region */
    mf_value *const *values;
    int count; /* 0 until it is defined */
    MF_ARRAY(placeholder) early;
    mf_block *block;
    mf_location first_use;
} binding;

/* One region's scope. */
struct mf_names {
    struct mf_names *outer, *isolated;
    mf_region *region;
    mf_map *table; /* one for all scopes, with the innermost meaning of each name */
    MF_ARRAY(binding *) bindings;
};

void mf_open_scope(mf_parser *parser, mf_region *region, bool isolated) {
    struct mf_names *outer = parser->names, *scope = MF_NEW(&parser->scratch, struct mf_names);
    *scope = (struct mf_names){.outer = outer,
                               .isolated = isolated || !outer ? scope : outer->isolated,
                               .region = region,
                               .table = outer ? outer->table : MF_NEW(&parser->scratch, mf_map)};
    parser->names = scope;
}

bool mf_close_scope(mf_parser *parser) {
    struct mf_names *scope = parser->names;
    parser->names = scope->outer;
    MF_EACH (i, scope->bindings) {
        binding *entry = scope->bindings.items[i];
        /* A value that is still to come may be defined by an outer region. */
        if (!entry->count && !entry->block && scope->isolated != scope) {
            mf_push_in(&parser->scratch, &scope->outer->bindings, entry);
            continue;
        }
        if (!entry->count)
            return mf_parse_error(parser, entry->first_use, "use of undeclared %s '%.*s'",
                                  entry->block ? "block" : "SSA value name",
                                  MF_SPAN_ARGS(entry->name));
        *mf_map_slot(&parser->scratch, scope->table, entry->name) = entry->hidden;
    }
    return true;
}

static binding *find_or_add(mf_parser *parser, mf_span name, const struct mf_names *owner,
                            mf_location where) {
    void **slot = mf_map_slot(&parser->scratch, parser->names->table, name);
    binding *entry = *slot;
    if (entry && entry->owner == owner)
        return entry;
    *slot =
        mf_arena_copy(&parser->scratch,
                      &(binding){.name = name, .hidden = entry, .owner = owner, .first_use = where},
                      sizeof *entry);
    mf_push_in(&parser->scratch, &parser->names->bindings, *slot);
    return *slot;
}

static mf_value *member(mf_parser *parser, const binding *entry, int64_t index, mf_location where) {
    if (index >= 0 && index < entry->count)
        return entry->values[index];
    mf_parse_error(parser, where, "'%.*s' names only %d results", MF_SPAN_ARGS(entry->name),
                   entry->count);
    return NULL;
}

bool mf_define_values(mf_parser *parser, mf_span name, mf_value *const *values, int count,
                      mf_location where) {
    binding *entry = find_or_add(parser, name, parser->names->isolated, where);
    if (entry->count)
        return mf_parse_error(parser, where, "redefinition of SSA value '%.*s'",
                              MF_SPAN_ARGS(name));
    entry->values = values;
    entry->count = count;
    MF_EACH (i, entry->early) {
        const placeholder *use = &entry->early.items[i];
        mf_value *value = member(parser, entry, use->index, use->where);
        if (!value)
            return false;
        if (use->value->type && !mf_types_equal(use->value->type, value->type))
            return mf_parse_error(parser, use->where, "'%.*s' is used as %s but defined as %s",
                                  MF_SPAN_ARGS(name), mf_type_text(use->value->type).text,
                                  mf_type_text(value->type).text);
        mf_replace_uses(use->value, value);
    }
    return true;
}

mf_value *mf_use_value(mf_parser *parser, mf_span name, int64_t index, mf_location where) {
    binding *entry = find_or_add(parser, name, parser->names->isolated, where);
    if (entry->count)
        return member(parser, entry, index, where);
    mf_value *value = mf_value_new(parser->module, NULL);
    mf_push_in(&parser->scratch, &entry->early, (placeholder){value, index, where});
    return value;
}

static binding *find_block(mf_parser *parser, mf_span label, mf_location where) {
    binding *entry = find_or_add(parser, label, parser->names, where);
    if (!entry->block)
        entry->block = MF_NEW(parser->arena, mf_block);
    return entry;
}

mf_block *mf_define_block(mf_parser *parser, mf_span label, mf_location where) {
    binding *entry = find_block(parser, label, where);
    if (entry->count++) {
        mf_parse_error(parser, where, "redefinition of block '%.*s'", MF_SPAN_ARGS(label));
        return NULL;
    }
    return mf_append_block(parser->names->region, entry->block);
}

mf_block *mf_use_block(mf_parser *parser, mf_span label, mf_location where) {
    return find_block(parser, label, where)->block;
}
