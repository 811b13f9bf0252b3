/* Which blocks of a region lie on every path to which. */
#ifndef MF_IR_DOMINANCE_H
#define MF_IR_DOMINANCE_H

#include "ir/ir.h"

/* A block's subtree in the dominator tree, as a range of preorder numbers. `size` is 0 for a block
 * that cannot be reached. */
typedef struct {
    int first, size;
} mf_subtree;

/* One entry per block, in the arena. */
const mf_subtree *mf_dominator_tree(mf_arena *arena, const mf_region *region);

/* Every block dominates one that cannot be reached. */
static inline bool mf_dominates(const mf_subtree *tree, const mf_block *a, const mf_block *b) {
    mf_subtree outer = tree[a->index], inner = tree[b->index];
    return inner.size == 0 ||
           (inner.first >= outer.first && inner.first < outer.first + outer.size);
}

#endif
