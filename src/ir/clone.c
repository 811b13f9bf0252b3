#include "ir/clone.h"

#include "ir/resource.h"

static mf_span key_of(const mf_value *value) {
    return (mf_span){(const char *)&value->id, sizeof value->id};
}

void mf_map_value(mf_mapping *mapping, const mf_value *from, mf_value *to) {
    *mf_map_slot(&mapping->arena, &mapping->values, key_of(from)) = to;
}

mf_value *mf_mapped(const mf_mapping *mapping, mf_value *from) {
    mf_value *to = mf_map_get(&mapping->values, key_of(from));
    return to ? to : from;
}

void mf_mapping_free(mf_mapping *mapping) {
    mf_arena_free(&mapping->arena);
    *mapping = (mf_mapping){0};
}

/* Copies into `module`, through either a mapping or, for a whole module, a table by id. */
typedef struct {
    mf_module *module;
    bool foreign; /* the source is in another arena */
    mf_mapping *mapping;
    mf_value **by_id;
} cloner;

static const mf_type *type_for(const cloner *work, const mf_value *value) {
    return work->foreign ? mf_copy_type(&work->module->arena, value->type) : value->type;
}

static void record(const cloner *work, const mf_value *from, mf_value *to) {
    if (work->by_id) {
        work->by_id[from->id] = to;
        to->id = from->id;
    } else {
        mf_map_value(work->mapping, from, to);
    }
}

static mf_op *copy_structure(const cloner *work, const mf_op *op);

static void copy_region(const cloner *work, const mf_region *source, mf_region *region) {
    MF_EACH (i, source->blocks)
        mf_add_block(region);
    MF_EACH (i, source->blocks) {
        const mf_block *from = source->blocks.items[i];
        mf_block *block = region->blocks.items[i];
        MF_EACH (j, from->arguments)
            record(work, from->arguments.items[j],
                   mf_add_argument(block, type_for(work, from->arguments.items[j])));
        MF_EACH_OP (op, from) {
            mf_op *copy = copy_structure(work, op);
            MF_EACH (j, copy->successors)
                copy->successors.items[j] = region->blocks.items[op->successors.items[j]->index];
            mf_insert(block, NULL, copy);
        }
    }
}

/* Everything but operands, which may refer to values that come later. */
static mf_op *copy_structure(const cloner *work, const mf_op *op) {
    mf_arena *arena = &work->module->arena;
    mf_op *copy = op->kind ? mf_op_new(work->module, op->kind)
                           : mf_op_named(work->module, mf_span_of(op->name));
    work->module->llvm = work->module->llvm ? work->module->llvm : op->module->llvm;
    copy->location = op->location;
    copy->origin = work->foreign ? mf_copy_origin(arena, op->origin) : op->origin;
    copy->misfit = op->misfit;
    copy->had_open_shape = op->had_open_shape;
    if (work->foreign)
        copy->attrs = mf_copy_fields(arena, op->attrs);
    for (int i = 0; !work->foreign && i < op->attrs.count; i++)
        mf_push_in(arena, &copy->attrs, op->attrs.items[i]);
    MF_EACH (i, op->successors)
        mf_push_in(arena, &copy->successors, op->successors.items[i]);
    MF_EACH (i, op->results)
        record(work, mf_result(op, i), mf_add_result(copy, type_for(work, mf_result(op, i))));
    MF_EACH (i, op->regions)
        copy_region(work, op->regions.items[i], mf_add_region(copy));
    return copy;
}

static mf_op *clone(const cloner *work, const mf_op *root) {
    mf_op *result = copy_structure(work, root), *copy = result;
    for (const mf_op *op = root; op;
         op = mf_next_within(op, root), copy = mf_next_within(copy, result)) {
        MF_EACH (i, op->operands) {
            mf_value *operand = mf_operand_value(op, i);
            mf_add_operand(copy, work->by_id ? work->by_id[operand->id]
                                             : mf_mapped(work->mapping, operand));
        }
    }
    return result;
}

bool mf_names_opset(const char *attr) {
    const char *suffix = strrchr(attr, '.');
    return suffix && mf_streq(suffix, ".opset");
}

static void inherit_opsets(mf_module *module, const mf_module *source) {
    MF_EACH (i, source->root->attrs) {
        const mf_named_attr *attr = &source->root->attrs.items[i];
        if (mf_names_opset(attr->name) && !mf_attr_of(module->root, attr->name))
            mf_set_attr(module->root, mf_arena_text(&module->arena, attr->name, strlen(attr->name)),
                        mf_copy_attr(&module->arena, attr->value));
    }
}

mf_op *mf_clone_op(mf_module *module, const mf_op *op, mf_mapping *mapping) {
    if (module != op->module)
        inherit_opsets(module, op->module);
    mf_op *copy = clone(&(cloner){module, module != op->module, mapping, NULL}, op);
    /* Its blobs stay behind. */
    if (module != op->module && op->module->resources.count)
        mf_spell_out_resources(copy);
    return copy;
}

mf_module *mf_clone_module(const mf_module *module) {
    mf_module *copy = mf_module_new(module->registry);
    cloner work = {copy, true, NULL, mf_alloc((size_t)module->value_count, sizeof(mf_value *))};
    copy->root = clone(&work, module->root);
    copy->value_count = module->value_count;
    mf_copy_resources(copy, module);
    free(work.by_id);
    return copy;
}

static void place_under(mf_op *copy, const mf_origin *call) {
    mf_arena *arena = &copy->module->arena;
    for (mf_op *op = copy; op; op = mf_next_within(op, copy)) {
        mf_origin origin = mf_origin_under(arena, op->origin ? *op->origin : (mf_origin){0}, *call);
        op->origin = mf_arena_copy(arena, &origin, sizeof origin);
    }
}

mf_values mf_inline_block(const mf_block *block, mf_values arguments, mf_op *before) {
    mf_mapping mapping = {0};
    MF_EACH (i, block->arguments)
        mf_map_value(&mapping, block->arguments.items[i], arguments.items[i]);
    for (const mf_op *op = block->first; op != block->last; op = op->next) {
        mf_op *copy = mf_clone_op(before->module, op, &mapping);
        if (before->origin && mf_has_trait(block->region->op, MF_FUNCTION))
            place_under(copy, before->origin);
        mf_insert(before->block, before, copy);
    }
    mf_values yields = {0};
    MF_EACH (i, block->last->operands)
        mf_push_in(&before->module->arena, &yields,
                   mf_mapped(&mapping, mf_operand_value(block->last, i)));
    mf_mapping_free(&mapping);
    return yields;
}

bool mf_replace_by_block(mf_op *op, const mf_block *block) {
    const mf_op *exit = block->last;
    int skipped = op->operands.count - block->arguments.count;
    if (!exit || block->region->blocks.count != 1 || exit->operands.count != op->results.count ||
        skipped < 0 || op->block == block)
        return false;
    mf_values arguments = mf_operand_values(op, skipped);
    MF_EACH (i, arguments)
        if (!mf_types_equal(arguments.items[i]->type, block->arguments.items[i]->type))
            return false;
    MF_EACH (i, op->results)
        if (!mf_types_equal(mf_operand_type(exit, i), mf_result_type(op, i)))
            return false;
    mf_replace_op(op, mf_inline_block(block, arguments, op));
    return true;
}
