/* Index expressions with their ranges, and the maps and values that they become. */
#include "dialect/affine/generate.h"

mf_index mf_index_number(mf_nest *nest, int64_t number) {
    return (mf_index){mf_affine_leaf(nest->gen->arena, MF_AFFINE_NUMBER, number), number, number};
}

static bool is_top_level(const mf_value *value) {
    const mf_op *parent = mf_defining_block(value) ? mf_defining_block(value)->region->op : NULL;
    return parent && mf_has_trait(parent, MF_FUNCTION);
}

static bool is_valid_input(const mf_value *value, bool as_symbol) {
    if (is_top_level(value) || mf_constant_attr(value))
        return true;
    if (!value->op) {
        const mf_op *loop = value->block->region->op;
        return !as_symbol && (mf_is_named(loop, "affine.parallel") ||
                              (mf_is_named(loop, "affine.for") && value->index == 0));
    }
    bool valid = mf_is_named(value->op, "affine.apply");
    for (int i = 0; valid && i < value->op->operands.count; i++)
        valid = is_valid_input(mf_operand_value(value->op, i), as_symbol);
    return valid;
}

/* A row lists its maps in the order of their operands. An op that only computes takes any value as
 * a dimension. */
bool mf_has_invalid_index(const mf_op *op) {
    if (!op->kind || !mf_streq(op->kind->dialect->name, "affine") ||
        mf_starts_with(op->def->name, "dma"))
        return false;
    bool computes = !op->regions.count && !op->def->operands;
    int next = op->def->operands;
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
        if (spec->form != MF_AS_MAP && spec->form != MF_AS_SET)
            continue;
        const mf_affine_map *map = mf_map_of(op, spec->name);
        for (int i = 0; i < mf_affine_inputs(map); i++, next++)
            if ((!computes || i >= map->dimensions) &&
                !is_valid_input(mf_operand_value(op, next), i >= map->dimensions))
                return true;
    }
    return false;
}

mf_index mf_index_input_of(mf_nest *nest, mf_value *value, int64_t low, int64_t high) {
    mf_arena *arena = nest->gen->arena;
    const mf_affine *leaf = mf_affine_leaf(arena, MF_AFFINE_DIMENSION, nest->inputs->count);
    mf_push_in(arena, nest->inputs, (mf_index_input){value, is_top_level(value)});
    return (mf_index){leaf, low, high, !is_valid_input(value, false)};
}

static mf_value *size_of(const mf_nest *nest, mf_value *memref, int d) {
    mf_nest top = *nest;
    mf_value *axis = mf_nest_number(&top, nest->index, d);
    const mf_scope *scope = &nest->gen->scope;
    for (mf_op *op = scope->block->first; op != scope->before; op = op->next)
        if (mf_is_named(op, "memref.dim") && mf_operand_value(op, 0) == memref &&
            mf_operand_value(op, 1) == axis)
            return mf_result(op, 0);
    top.block = NULL;
    return MF_PUT(&top, "memref.dim", nest->index, memref, axis);
}

mf_index mf_index_symbol(mf_nest *nest, int64_t low, int64_t high) {
    mf_gen *gen = nest->gen;
    MF_EACH (i, nest->arrays) {
        const mf_array *array = &nest->arrays.items[i];
        const mf_type *contents = array->value->type->contents;
        int d = contents ? mf_dims_find(mf_shape_of(contents), MF_DYNAMIC) : -1;
        if (d < 0 || !is_top_level(array->value) || array->shape.at[d] < high ||
            array->shape.at[d] > high + 3 || MF_GEN_CHANCE(gen, "affine.symbol.not_size", 25))
            continue;
        mf_value *size = size_of(nest, array->value, d);
        int64_t extent = array->shape.at[d];
        return mf_index_plus(nest, mf_index_input_of(nest, size, extent, extent), high - extent);
    }
    /* One that an earlier statement has used lets two loops have the same bound. */
    const mf_values *arguments = &gen->scope.block->arguments;
    MF_EACH (i, *arguments) {
        mf_recipe recipe = gen->recipes.items[i];
        if (mf_is_index(arguments->items[i]->type) && recipe.style == MF_DATA_WHOLE &&
            recipe.low >= (double)low && recipe.high == (double)high &&
            MF_GEN_CHANCE(gen, "affine.symbol.again", 80))
            return mf_index_input_of(nest, arguments->items[i], (int64_t)recipe.low, high);
    }
    low = MF_GEN_CHANCE(gen, "affine.symbol.near", 60) ? MF_MAX(low, high - 2) : low;
    return mf_index_input_of(
        nest, mf_gen_input(gen, nest->index, MF_SCALAR_SHAPE, MF_WHOLE(low, high)), low, high);
}

mf_index mf_index_sum(mf_nest *nest, mf_index a, mf_index b) {
    if (a.tree->kind == MF_AFFINE_NUMBER && b.tree->kind == MF_AFFINE_NUMBER)
        return mf_index_number(nest, a.low + b.low);
    return (mf_index){mf_affine_binary(nest->gen->arena, MF_AFFINE_ADD, a.tree, b.tree),
                      a.low + b.low, a.high + b.high, a.foreign || b.foreign};
}

mf_index mf_index_plus(mf_nest *nest, mf_index a, int64_t number) {
    return number ? mf_index_sum(nest, a, mf_index_number(nest, number)) : a;
}

mf_index mf_index_by(mf_nest *nest, mf_affine_kind kind, mf_index a, int64_t number) {
    mf_arena *arena = nest->gen->arena;
    const mf_affine *right = mf_affine_leaf(arena, MF_AFFINE_NUMBER, number),
                    *shape = mf_affine_binary(arena, kind,
                                              mf_affine_leaf(arena, MF_AFFINE_DIMENSION, 0), right);
    int64_t first = mf_affine_value(shape, &(mf_affine_point){&a.low}),
            last = mf_affine_value(shape, &(mf_affine_point){&a.high});
    if (a.tree->kind == MF_AFFINE_NUMBER)
        return mf_index_number(nest, first);
    bool wraps = kind == MF_AFFINE_MOD && last - first != a.high - a.low;
    return (mf_index){mf_affine_binary(arena, kind, a.tree, right), wraps ? 0 : MF_MIN(first, last),
                      wraps ? number - 1 : MF_MAX(first, last), a.foreign};
}

mf_index mf_any_counter(mf_nest *nest) {
    return nest->depth ? nest->counters[mf_choose(nest->gen->choices, nest->depth)]
                       : mf_index_symbol(nest, 0, 2);
}

static mf_index vary(mf_nest *nest, mf_index index) {
    mf_gen *gen = nest->gen;
    int64_t number = mf_gen_between(gen, 2, 4);
    switch (mf_choose(gen->choices, 10)) {
    case 0:
    case 1: return mf_index_by(nest, MF_AFFINE_MULTIPLY, index, -1);
    case 2: return mf_index_by(nest, MF_AFFINE_MULTIPLY, index, number / 2 + 1);
    case 3: return mf_index_by(nest, MF_AFFINE_FLOORDIV, index, number);
    case 4: return mf_index_by(nest, MF_AFFINE_CEILDIV, index, number);
    case 5: return mf_index_by(nest, MF_AFFINE_MOD, index, number);
    case 6: return mf_index_sum(nest, index, mf_any_counter(nest));
    case 7:
        return mf_index_sum(nest, index,
                            mf_index_by(nest, MF_AFFINE_MULTIPLY, mf_any_counter(nest), -1));
    case 8: return mf_index_sum(nest, index, mf_index_symbol(nest, 0, 2));
    default: return mf_index_plus(nest, index, number - 5);
    }
}

mf_index mf_any_index(mf_nest *nest) {
    mf_index index = mf_any_counter(nest);
    for (int steps = mf_choose(nest->gen->choices, 4); steps > 0; steps--)
        index = vary(nest, index);
    return index;
}

mf_index mf_any_subscript(mf_nest *nest, int level, int64_t size) {
    mf_gen *gen = nest->gen;
    if (level < 0 || level >= nest->depth ||
        (size == 1 && MF_GEN_CHANCE(gen, "affine.subscript.unit", 80))) {
        /* Whoever moves this out of its loop makes it undefined. */
        bool hazard = nest->is_dead && MF_GEN_CHANCE(gen, "affine.subscript.hazard", 10);
        return mf_index_number(nest, hazard ? size
                                     : MF_GEN_CHANCE(gen, "affine.subscript.first", 50)
                                         ? 0
                                         : mf_gen_between(gen, 0, size - 1));
    }
    mf_index index = nest->counters[level];
    for (int steps = 0; steps < 2 && MF_THEMED(nest, odd_subscript); steps++)
        index = vary(nest, index);
    int64_t width = index.high - index.low + 1;
    if (width > size)
        index = MF_GEN_CHANCE(gen, "affine.subscript.wraps", 50)
                    ? mf_index_by(nest, MF_AFFINE_MOD, index, size)
                    : mf_index_by(nest, MF_AFFINE_FLOORDIV, mf_index_plus(nest, index, -index.low),
                                  (width + size - 1) / size);
    int64_t least = -index.low, most = size - 1 - index.high;
    int64_t shift = MF_THEMED(nest, shift) ? mf_gen_between(gen, least, MF_MIN(most, least + 4))
                                           : MF_CLAMP(0, least, most);
    return mf_index_plus(nest, index, shift);
}

/* Numbers the inputs in the order of their first use, as MLIR's parser does. */
static const mf_affine *renumber(mf_nest *nest, const mf_affine *node, mf_values used[2]) {
    mf_arena *arena = nest->gen->arena;
    if (node->left) {
        const mf_affine *left = renumber(nest, node->left, used);
        return mf_affine_binary(arena, node->kind, left, renumber(nest, node->right, used));
    }
    if (node->kind == MF_AFFINE_NUMBER)
        return node;
    mf_index_input input = nest->inputs->items[node->number];
    mf_values *list = &used[input.is_symbol];
    int place = 0;
    while (place < list->count && list->items[place] != input.value)
        place++;
    if (place == list->count)
        mf_push_in(arena, list, input.value);
    return mf_affine_leaf(arena, input.is_symbol ? MF_AFFINE_SYMBOL : MF_AFFINE_DIMENSION, place);
}

int mf_use_indices(mf_nest *nest, mf_op *op, const char *name, const mf_index *indices, int count,
                   const bool *equalities) {
    mf_arena *arena = nest->gen->arena;
    mf_values used[2] = {{0}};
    mf_affine_map map = {.is_set = equalities != NULL};
    for (int i = 0; i < count; i++) {
        mf_push_in(arena, &map.results, renumber(nest, indices[i].tree, used));
        if (equalities)
            mf_push_in(arena, &map.equalities, equalities[i]);
    }
    map.dimensions = used[0].count;
    map.symbols = used[1].count;
    for (int i = 0; i < 2; i++)
        mf_add_operands(op, used[i].items, used[i].count);
    mf_set_attr(op, name, mf_affine_attr(arena, map));
    return mf_affine_inputs(&map);
}

mf_value *mf_index_value(mf_nest *nest, mf_index index) {
    const mf_affine *tree = index.tree;
    if (tree->kind == MF_AFFINE_NUMBER)
        return mf_nest_number(nest, nest->index, tree->number);
    if (!tree->left)
        return nest->inputs->items[tree->number].value;
    if (index.foreign && tree->kind <= MF_AFFINE_MULTIPLY &&
        MF_GEN_CHANCE(nest->gen, "affine.index.by_arith", 70)) {
        mf_value *left = mf_index_value(nest, (mf_index){tree->left, .foreign = true});
        mf_value *right = mf_index_value(nest, (mf_index){tree->right, .foreign = true});
        return MF_PUT(nest, tree->kind == MF_AFFINE_ADD ? "arith.addi" : "arith.muli", nest->index,
                      left, right);
    }
    mf_op *op = mf_nest_op(nest, "affine.apply", nest->index, NULL, 0);
    mf_use_indices(nest, op, "map", &index, 1, NULL);
    return mf_nest_put(nest, op);
}
