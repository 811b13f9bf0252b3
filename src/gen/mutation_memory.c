/* Changes to programs that work by their effects: to statements, and to affine maps. */
#include "gen/mutation.h"

/* Any op in the module that is wanted, or NULL. */
static mf_op *choose_among(const mf_mutation *work, bool (*is_wanted)(const mf_op *op)) {
    mf_op *chosen = NULL;
    int seen = 0;
    MF_WALK (op, work->test->module->root)
        if (op->kind && mf_is_counted(op) && !mf_symbol_name(op) && is_wanted(op) &&
            mf_choose(work->choices, ++seen) == 0)
            chosen = op;
    return chosen;
}

static bool is_statement(const mf_op *op) {
    return !op->results.count && op->next && mf_has_effects(op);
}

bool mf_erase_statement(mf_mutation *work) {
    mf_op *op = choose_among(work, is_statement);
    if (op)
        mf_erase(op);
    return op != NULL;
}

/* Past a few of the ops after it, or out of the region that it is in. */
bool mf_move_statement(mf_mutation *work) {
    mf_op *op = choose_among(work, is_statement), *place = op ? op->next->next : NULL;
    if (op && mf_parent(op)->next && mf_is_counted(mf_parent(op)) &&
        MF_CHANCE(work->choices, "mutate.move_out", 20))
        place = mf_parent(op)->next;
    while (place && place->next && MF_CHANCE(work->choices, "mutate.move_further", 70))
        place = place->next;
    if (place)
        mf_move_before(op, place);
    return place != NULL;
}

/* The generator needs the memory as it is at that place, so the function is run up to there. */
bool mf_insert_statement(mf_mutation *work) {
    mf_gen *gen = &work->gen;
    mf_op *exit = mf_only_exit(work), *place = exit;
    if (!exit)
        return false;
    while (place->previous && MF_CHANCE(work->choices, "mutate.insert_earlier", 75))
        place = place->previous;
    MF_EACH (i, exit->block->arguments)
        if (mf_bind(&gen->frame, exit->block->arguments.items[i],
                    mf_retain(work->test->inputs.items[0].items[i])) != MF_OK)
            return false;
    for (const mf_op *op = exit->block->first; op != place; op = op->next) {
        gen->frame.steps = gen->frame.work = 0;
        if (mf_eval_op(&gen->frame, op) != MF_OK)
            return false;
    }
    gen->scope.before = place;
    mf_gen_steps(gen, 1);
    MF_EACH (i, gen->pool)
        if (!gen->pool.items[i]->uses && mf_is_plain(gen->pool.items[i]->type))
            mf_add_operand(exit, gen->pool.items[i]);
    return gen->made > 0;
}

static bool is_map(const mf_attr *attr) {
    return attr->kind == MF_ATTR_AFFINE && attr->map->results.count;
}

static bool has_map(const mf_op *op) {
    MF_EACH (i, op->attrs)
        if (is_map(op->attrs.items[i].value))
            return true;
    return false;
}

static const mf_affine *other_expression(mf_mutation *work, const mf_affine_map *map,
                                         const mf_affine *node) {
    mf_arena *arena = work->gen.arena;
    if (node->left && MF_CHANCE(work->choices, "mutate.map.descend", 70))
        return MF_CHANCE(work->choices, "mutate.map.left", 40) || node->kind != MF_AFFINE_ADD
                   ? mf_affine_binary(arena, node->kind, other_expression(work, map, node->left),
                                      node->right)
                   : mf_affine_binary(arena, node->kind, node->left,
                                      other_expression(work, map, node->right));
    if (node->left && MF_CHANCE(work->choices, "mutate.map.drop", 50))
        return node->left;
    if (node->kind == MF_AFFINE_DIMENSION && map->dimensions > 1 &&
        MF_CHANCE(work->choices, "mutate.map.other_dimension", 40))
        return mf_affine_leaf(arena, node->kind, mf_choose(work->choices, map->dimensions));
    int64_t amount = mf_choose_between(work->choices, -2, 1);
    amount += amount >= 0;
    if (node->kind == MF_AFFINE_NUMBER)
        return mf_affine_leaf(arena, node->kind, mf_size_add(node->number, amount));
    mf_affine_kind kind =
        MF_CHANCE(work->choices, "mutate.map.shift", 65)
            ? MF_AFFINE_ADD
            : (mf_affine_kind)mf_choose_between(work->choices, MF_AFFINE_MULTIPLY, MF_AFFINE_MOD);
    return mf_affine_binary(arena, kind, node,
                            mf_affine_leaf(arena, MF_AFFINE_NUMBER,
                                           kind == MF_AFFINE_ADD ? amount : llabs(amount) + 1));
}

bool mf_change_map(mf_mutation *work) {
    mf_op *op = choose_among(work, has_map);
    if (!op)
        return false;
    const mf_named_attr *attr;
    do
        attr = &op->attrs.items[mf_choose(work->choices, op->attrs.count)];
    while (!is_map(attr->value));
    mf_affine_map map = *mf_copy_affine(work->gen.arena, attr->value->map);
    const mf_affine **result = &map.results.items[mf_choose(work->choices, map.results.count)];
    *result = other_expression(work, &map, *result);
    mf_set_attr(op, attr->name, mf_affine_attr(work->gen.arena, map));
    return (*result)->depth < MF_AFFINE_DEEPEST;
}
