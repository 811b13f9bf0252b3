/* The step that makes affine maps plainer: subscripts, bounds and conditions. */
#include "reduce/step.h"

/* The expression with the edit whose turn it is, or NULL. A divisor stays positive. */
static const mf_affine *simplified(mf_edit *edit, const mf_affine *node, int64_t least) {
    mf_arena *arena = &edit->test->module->arena;
    if (node->kind == MF_AFFINE_NUMBER) {
        int64_t size = llabs(mf_saturate(node->number));
        const int64_t smaller[] = {least, least + 1, size / 2, size - 1};
        for (int i = 0; i < MF_COUNT(smaller); i++)
            if (smaller[i] < size && (!i || smaller[i] > smaller[i - 1]) && smaller[i] >= least &&
                mf_is_turn(edit))
                return mf_affine_leaf(arena, MF_AFFINE_NUMBER,
                                      node->number < 0 ? -smaller[i] : smaller[i]);
        return NULL;
    }
    if (mf_is_turn(edit))
        return mf_affine_leaf(arena, MF_AFFINE_NUMBER, least);
    if (!node->left)
        return NULL;
    if (mf_is_turn(edit))
        return node->left;
    if (node->kind == MF_AFFINE_ADD && mf_is_turn(edit))
        return node->right;
    const mf_affine *part = simplified(edit, node->left, 0);
    if (part)
        return mf_affine_binary(arena, node->kind, part, node->right);
    part = simplified(edit, node->right, node->kind == MF_AFFINE_ADD ? 1 : 2);
    return part ? mf_affine_binary(arena, node->kind, node->left, part) : NULL;
}

static bool has_input(const mf_affine *node, const mf_affine *input) {
    return node->left ? has_input(node->left, input) || has_input(node->right, input)
                      : node->kind == input->kind && node->number == input->number;
}

static const mf_affine *without_input(mf_arena *arena, const mf_affine *node,
                                      const mf_affine *input) {
    if (node->left)
        return mf_affine_binary(arena, node->kind, without_input(arena, node->left, input),
                                without_input(arena, node->right, input));
    return node->kind == input->kind && node->number > input->number
               ? mf_affine_leaf(arena, node->kind, node->number - 1)
               : node;
}

/* The map's inputs are the operands from `first` on. */
static void drop_unused_inputs(mf_op *op, mf_affine_map *map, int first) {
    for (int i = mf_affine_inputs(map) - 1; i >= 0; i--) {
        bool symbol = i >= map->dimensions, used = false;
        mf_affine input = {MF_AFFINE_DIMENSION + symbol, .number = i - symbol * map->dimensions};
        MF_EACH (r, map->results)
            used |= has_input(map->results.items[r], &input);
        if (used)
            continue;
        MF_EACH (r, map->results)
            map->results.items[r] =
                without_input(&op->module->arena, map->results.items[r], &input);
        --*(symbol ? &map->symbols : &map->dimensions);
        mf_drop_counted_operand(op, first + i);
    }
}

/* The verifier says whether an op can do with fewer results. */
static bool simplify_map(mf_edit *edit, const mf_op *op, mf_affine_map *map) {
    for (int i = 0; i < map->results.count; i++) {
        if (map->results.count > 1 && !op->def->operands && mf_is_turn(edit)) {
            mf_remove(&map->results, i);
            if (map->is_set)
                mf_remove(&map->equalities, i);
            return true;
        }
        const mf_affine *result = simplified(edit, map->results.items[i], 0);
        if (result) {
            map->results.items[i] = result;
            return true;
        }
    }
    return false;
}

/* A row lists its maps in the order of their inputs, which follow its fixed operands. */
bool mf_simplify_map(mf_edit *edit) {
    mf_arena *arena = &edit->test->module->arena;
    MF_WALK (op, edit->test->module->root) {
        int first = op->def->operands;
        for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
            if ((spec->form != MF_AS_MAP && spec->form != MF_AS_SET) || !mf_attr_of(op, spec->name))
                continue;
            mf_affine_map map = *mf_copy_affine(arena, mf_map_of(op, spec->name));
            int end = first + mf_affine_inputs(&map);
            if (end <= op->operands.count && simplify_map(edit, op, &map)) {
                drop_unused_inputs(op, &map, first);
                mf_set_attr(op, spec->name, mf_affine_attr(arena, map));
                return true;
            }
            first = end;
        }
    }
    return false;
}
