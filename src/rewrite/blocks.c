#include "rewrite/blocks.h"

#include "ir/dominance.h"

static void empty(mf_block *block) {
    while (block->last)
        mf_erase(block->last);
}

static bool is_plain_jump(const mf_op *op) {
    return op->def->flow.kind == MF_FLOW_JUMP && op->def->successors == 1 && !op->def->operands;
}

static void absorb_successor(mf_block *block) {
    mf_op *jump = block->last;
    mf_block *next = jump->successors.items[0];
    MF_EACH (i, next->arguments)
        mf_replace_uses(next->arguments.items[i], mf_operand_value(jump, i));
    mf_erase(jump);
    while (next->first) {
        mf_op *op = next->first;
        mf_detach(op);
        mf_insert(block, NULL, op);
    }
}

/* A block that is to go is emptied first, so that every index holds until the end. */
static bool simplify_region(mf_region *region, mf_arena *arena) {
    const mf_subtree *tree = mf_dominator_tree(arena, region);
    int count = region->blocks.count, *entries = mf_arena_alloc(arena, (size_t)count * sizeof(int));
    mf_block **blocks = region->blocks.items;
    for (int i = 0; i < count; i++) {
        if (!tree[i].size)
            empty(blocks[i]);
        for (int j = 0; blocks[i]->last && j < blocks[i]->last->successors.count; j++)
            entries[blocks[i]->last->successors.items[j]->index]++;
    }
    /* In preorder a chain is met at its head, so no op moves twice. */
    mf_block **preorder = mf_arena_alloc(arena, (size_t)count * sizeof(mf_block *));
    for (int i = 0; i < count; i++)
        if (tree[i].size)
            preorder[tree[i].first] = blocks[i];
    for (int i = 0; i < tree[0].size; i++)
        while (preorder[i]->last && is_plain_jump(preorder[i]->last) &&
               entries[preorder[i]->last->successors.items[0]->index] == 1)
            absorb_successor(preorder[i]);
    region->blocks.count = 0;
    for (int i = 0; i < count; i++)
        if (blocks[i]->last)
            mf_append_block(region, blocks[i]);
    return region->blocks.count < count;
}

bool mf_simplify_blocks(mf_op *root) {
    mf_arena arena = {0};
    bool changed = false;
    MF_WALK (op, root)
        for (int i = 0; op->kind && i < op->regions.count; i++)
            if (op->regions.items[i]->blocks.count > 1)
                changed |= simplify_region(op->regions.items[i], &arena);
    mf_arena_free(&arena);
    return changed;
}
