#include "ir/ir.h"

static const mf_op_def unknown_def = {
    .name = "",
    .results = MF_MANY,
    .regions = MF_MANY,
    .successors = MF_MANY,
    .traits = MF_VARIADIC | MF_ANY_TYPES | MF_EFFECTS | MF_MANY_BLOCKS | MF_EMPTY_REGIONS,
};

mf_module *mf_module_new(const mf_registry *registry) {
    mf_module *module = mf_alloc(1, sizeof *module);
    module->registry = registry;
    module->root = mf_op_new(module, registry->module);
    mf_add_block(mf_add_region(module->root));
    return module;
}

void mf_module_free(mf_module *module) {
    if (!module)
        return;
    mf_arena_free(&module->arena);
    mf_arena_free(&module->scratch);
    free(module);
}

mf_op *mf_op_new(mf_module *module, const mf_op_kind *kind) {
    mf_op *op = MF_NEW(&module->arena, mf_op);
    op->kind = kind;
    op->def = kind ? kind->def : &unknown_def;
    op->name = kind ? kind->name : NULL;
    op->module = module;
    return op;
}

mf_op *mf_op_named(mf_module *module, mf_span name) {
    mf_op *op = mf_op_new(module, mf_find_kind(module->registry, name));
    if (!op->kind)
        op->name = mf_arena_text(&module->arena, name.start, name.length);
    return op;
}

mf_value *mf_value_new(mf_module *module, const mf_type *type) {
    mf_value *value = MF_NEW(&module->arena, mf_value);
    value->type = type;
    value->id = module->value_count++;
    return value;
}

void mf_set_use(mf_use *use, mf_value *value) {
    assert(!use->link || *use->link == use);
    if (use->link) {
        *use->link = use->next;
        if (use->next)
            use->next->link = use->link;
    }
    *use = (mf_use){.value = value, .user = use->user};
    if (!value)
        return;
    use->next = value->uses;
    use->link = &value->uses;
    if (use->next)
        use->next->link = &use->next;
    value->uses = use;
}

void mf_add_operand(mf_op *op, mf_value *value) {
    mf_use *use = MF_NEW(&op->module->arena, mf_use);
    use->user = op;
    mf_set_use(use, value);
    mf_push_in(&op->module->arena, &op->operands, use);
}

mf_value *mf_add_result(mf_op *op, const mf_type *type) {
    mf_value *value = mf_value_new(op->module, type);
    value->op = op;
    value->index = op->results.count;
    mf_push_in(&op->module->arena, &op->results, value);
    return value;
}

void mf_add_operands(mf_op *op, mf_value *const *values, int count) {
    for (int i = 0; i < count; i++)
        mf_add_operand(op, values[i]);
}

void mf_add_results(mf_op *op, mf_types types) {
    MF_EACH (i, types)
        mf_add_result(op, types.items[i]);
}

void mf_set_attr(mf_op *op, const char *name, const mf_attr *value) {
    assert(name && value);
    mf_put_attr(&op->module->arena, &op->attrs, name, value);
}

mf_region *mf_add_region(mf_op *op) {
    mf_region *region = MF_NEW(&op->module->arena, mf_region);
    region->op = op;
    mf_push_in(&op->module->arena, &op->regions, region);
    return region;
}

mf_block *mf_add_block(mf_region *region) {
    return mf_append_block(region, MF_NEW(&region->op->module->arena, mf_block));
}

mf_block *mf_append_block(mf_region *region, mf_block *block) {
    block->region = region;
    block->index = region->blocks.count;
    mf_push_in(&region->op->module->arena, &region->blocks, block);
    return block;
}

mf_value *mf_add_argument(mf_block *block, const mf_type *type) {
    mf_module *module = block->region->op->module;
    mf_value *value = mf_value_new(module, type);
    value->block = block;
    value->index = block->arguments.count;
    mf_push_in(&module->arena, &block->arguments, value);
    return value;
}

void mf_insert(mf_block *block, mf_op *before, mf_op *op) {
    assert(!op->block && (!before || before->block == block));
    op->block = block;
    op->next = before;
    op->previous = before ? before->previous : block->last;
    *(op->previous ? &op->previous->next : &block->first) = op;
    *(before ? &before->previous : &block->last) = op;
}

void mf_detach(mf_op *op) {
    if (!op->block)
        return;
    *(op->previous ? &op->previous->next : &op->block->first) = op->next;
    *(op->next ? &op->next->previous : &op->block->last) = op->previous;
    op->block = NULL;
    op->previous = op->next = NULL;
}

void mf_erase(mf_op *op) {
    mf_detach(op);
    for (mf_op *inner = op; inner; inner = mf_next_within(inner, op))
        MF_EACH (i, inner->operands)
            mf_set_use(inner->operands.items[i], NULL);
}

void mf_replace_uses(mf_value *old, mf_value *replacement) {
    while (old->uses && old != replacement)
        mf_set_use(old->uses, replacement);
}

void mf_remove_operand(mf_op *op, int index) {
    assert(index >= 0 && index < op->operands.count);
    mf_set_use(op->operands.items[index], NULL);
    mf_remove(&op->operands, index);
}

static void remove_value(mf_values *values, int index) {
    assert(index >= 0 && index < values->count && !values->items[index]->uses);
    mf_remove(values, index);
    for (int i = index; i < values->count; i++)
        values->items[i]->index = i;
}

void mf_remove_result(mf_op *op, int index) {
    remove_value(&op->results, index);
}

void mf_remove_argument(mf_block *block, int index) {
    remove_value(&block->arguments, index);
}

void mf_remove_attr(mf_op *op, const char *name) {
    MF_EACH (i, op->attrs) {
        if (mf_streq(op->attrs.items[i].name, name)) {
            mf_remove(&op->attrs, i);
            return;
        }
    }
}

mf_types mf_operand_types(mf_arena *arena, const mf_op *op, int first) {
    mf_types types = {0};
    for (int i = first; i < op->operands.count; i++)
        mf_push_in(arena, &types, mf_operand_type(op, i));
    return types;
}

mf_types mf_result_types(mf_arena *arena, const mf_op *op) {
    mf_types types = {0};
    MF_EACH (i, op->results)
        mf_push_in(arena, &types, mf_result_type(op, i));
    return types;
}

int64_t mf_int_of(const mf_op *op, const char *name) {
    const mf_attr *attr = mf_attr_of(op, name);
    return attr ? (int64_t)attr->bits : mf_find_spec(op->def, mf_span_of(name))->fallback;
}

/* A dialect without attributes of its own uses another's, as math does arith's. */
static const char *dialect_of_attr(const mf_op *op, const mf_attr_def *def) {
    const mf_dialect *own = op->kind->dialect;
    const mf_registry *registry = op->module->registry;
    for (int i = 0; !own->attrs && !own->base && i < registry->dialects.count; i++)
        for (const mf_attr_def *const *each = registry->dialects.items[i]->attrs; each && *each;
             each++)
            if (*each == def)
                return registry->dialects.items[i]->name;
    return own->name;
}

void mf_set_int(mf_op *op, const char *name, int64_t value) {
    const mf_attr_spec *spec = mf_find_spec(op->def, mf_span_of(name));
    mf_arena *arena = &op->module->arena;
    mf_element element = spec->form == MF_AS_BOOL  ? MF_I1
                         : spec->form == MF_AS_I32 ? MF_I32
                                                   : MF_I64;
    mf_set_attr(op, spec->name,
                spec->def && spec->form != MF_AS_I32
                    ? mf_enum_attr(arena, dialect_of_attr(op, spec->def), spec->def, value)
                    : mf_number_attr(arena, element, (mf_scalar){.i = value}));
}

void mf_set_dims(mf_op *op, const char *name, mf_dims dims) {
    const mf_attr_spec *spec = mf_find_spec(op->def, mf_span_of(name));
    assert(spec);
    mf_arena *arena = &op->module->arena;
    mf_element element = spec->form == MF_AS_BOOLS ? MF_I1 : MF_I64;
    if (op->kind->dialect->array_dims || spec->as_array) {
        mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
        MF_EACH (i, dims)
            mf_push_in(arena, &array.items,
                       mf_number_attr(arena, element, (mf_scalar){.i = dims.at[i]}));
        mf_set_attr(op, spec->name, mf_keep_attr(arena, array));
        return;
    }
    if (!op->kind->dialect->dense_dims) {
        mf_set_attr(op, spec->name, mf_list_attr(arena, element, dims.at, dims.count));
        return;
    }
    mf_tensor *values = mf_tensor_of_dims(element, dims);
    mf_set_attr(op, spec->name,
                mf_dense_attr(arena, mf_tensor_type(arena, element, values->shape), values));
    mf_release(values);
}

void mf_read_cases(mf_op *op) {
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
        const mf_attr *attr =
            spec->def && spec->def->spelling == MF_SPELL_STRING ? mf_attr_of(op, spec->name) : NULL;
        for (int i = 0; attr && attr->kind == MF_ATTR_STRING && spec->def->words[i]; i++)
            if (mf_span_is(attr->text, spec->def->words[i]))
                mf_set_int(op, spec->name, i);
    }
}

const mf_attr *mf_constant_attr(const mf_value *value) {
    const mf_attr *attr = value->op && mf_has_trait(value->op, MF_CONSTANT) && !value->op->misfit
                              ? mf_attr_of(value->op, "value")
                              : NULL;
    return attr && (attr->kind == MF_ATTR_DENSE || attr->kind == MF_ATTR_NUMBER) &&
                   mf_is_plain(value->type)
               ? attr
               : NULL;
}

void mf_repeat_type(mf_op *op, const mf_type *type) {
    if (mf_is_quantized(type) && mf_find_spec(op->def, mf_span_of("qtype")))
        mf_set_attr(op, "qtype", mf_type_attr(&op->module->arena, type));
}

mf_op *mf_constant_new(mf_module *module, const mf_dialect *dialect, const mf_type *type,
                       const mf_tensor *value) {
    const mf_registry *registry = module->registry;
    bool quantized = mf_is_quantized(type) && mf_is_static(type);
    for (int i = -1; i < registry->dialects.count && (quantized || mf_is_plain(type)); i++) {
        const mf_dialect *maker = i < 0 ? dialect : registry->dialects.items[i];
        const char *name = maker && maker->constant_for ? maker->constant_for(type) : NULL;
        if (!name || (quantized && !maker->eval_quantized))
            continue;
        mf_op *op = mf_op_named(module, mf_span_of(name));
        const mf_type *written =
            quantized ? mf_with_element(&module->arena, type, mf_stored_element(type)) : type;
        mf_set_attr(op, "value", mf_literal_attr(&module->arena, written, value));
        mf_repeat_type(op, type);
        mf_add_result(op, type);
        return op;
    }
    return NULL;
}

/* The first op in the given block of the given region of `op`, or in any later one. */
static mf_op *first_from(const mf_op *op, int region, int block) {
    for (; region < op->regions.count; region++, block = 0)
        for (const mf_region *here = op->regions.items[region]; block < here->blocks.count; block++)
            if (here->blocks.items[block]->first)
                return here->blocks.items[block]->first;
    return NULL;
}

mf_op *mf_next_within(const mf_op *op, const mf_op *root) {
    mf_op *next = first_from(op, 0, 0);
    for (; !next && op != root; op = mf_parent(op)) {
        if (op->next)
            return op->next;
        const mf_op *parent = mf_parent(op);
        int region = 0;
        while (parent->regions.items[region] != op->block->region)
            region++;
        next = first_from(parent, region, op->block->index + 1);
    }
    return next;
}

bool mf_is_within(const mf_op *op, const mf_op *root) {
    while (op && op != root)
        op = mf_parent(op);
    return op != NULL;
}

bool mf_is_defined_within(const mf_value *value, const mf_op *root) {
    return mf_is_within(mf_defining_block(value)->region->op, root);
}

static bool takes_buffer(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (mf_is_memref(mf_operand_type(op, i)))
            return true;
    return false;
}

bool mf_has_effects(const mf_op *op) {
    for (const mf_op *inner = op; inner; inner = mf_next_within(inner, op))
        if (mf_has_trait(inner, MF_EFFECTS) || inner->def->flow.kind == MF_FLOW_CALL ||
            takes_buffer(inner))
            return true;
    return false;
}

bool mf_is_counted(const mf_op *op) {
    return !mf_has_trait(op, MF_SYMBOL_TABLE | MF_FUNCTION | MF_TERMINATOR) && !mf_is_implied(op);
}

int mf_count_ops(const mf_op *root) {
    int count = 0;
    MF_WALK (op, root)
        count += mf_is_counted(op);
    return count;
}

mf_op *mf_insert_new(mf_op *before, const char *name, const mf_type *type,
                     mf_value *const *operands, int count) {
    mf_op *op = mf_op_named(before->module, mf_span_of(name));
    op->location = before->location;
    op->origin = before->origin;
    mf_add_operands(op, operands, count);
    if (type)
        mf_add_result(op, type);
    mf_insert(before->block, before, op);
    return op;
}

void mf_move_before(mf_op *op, mf_op *before) {
    mf_detach(op);
    mf_insert(before->block, before, op);
}

mf_values mf_operand_values(const mf_op *op, int first) {
    mf_values values = {0};
    for (int i = first; i < op->operands.count; i++)
        mf_push_in(&op->module->arena, &values, mf_operand_value(op, i));
    return values;
}

void mf_replace_op(mf_op *op, mf_values values) {
    assert(values.count >= op->results.count);
    MF_EACH (i, op->results)
        mf_replace_uses(mf_result(op, i), values.items[i]);
    mf_erase(op);
}

mf_types mf_argument_types(mf_arena *arena, const mf_block *block) {
    mf_types types = {0};
    MF_EACH (i, block->arguments)
        mf_push_in(arena, &types, block->arguments.items[i]->type);
    return types;
}

bool mf_are_static(mf_values values) {
    MF_EACH (i, values)
        if (!mf_is_static(values.items[i]->type))
            return false;
    return true;
}
