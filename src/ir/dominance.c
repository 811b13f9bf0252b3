/* The iterative algorithm of Cooper, Harvey and Kennedy (2001). */
#include "ir/dominance.h"

typedef struct {
    int order;  /* in postorder, from 1; 0 if not reached */
    int parent; /* the immediate dominator, or -1 */
    int visited_successors;
    bool seen;
    int next_free; /* the preorder number for its next child */
} node;

static int successor_count(const mf_block *block) {
    return block->last ? block->last->successors.count : 0;
}

/* Lists the reachable blocks in postorder, and returns how many there are. */
static int postorder(const mf_region *region, node *nodes, int *stack, int *list) {
    int depth = 1, count = 0;
    stack[0] = 0;
    nodes[0].seen = true;
    while (depth) {
        int here = stack[depth - 1];
        const mf_block *block = region->blocks.items[here];
        if (nodes[here].visited_successors == successor_count(block)) {
            list[count++] = here;
            nodes[here].order = count;
            depth--;
            continue;
        }
        int next = block->last->successors.items[nodes[here].visited_successors++]->index;
        if (!nodes[next].seen) {
            nodes[next].seen = true;
            nodes[next].parent = here;
            stack[depth++] = next;
        }
    }
    return count;
}

static int common_dominator(const node *nodes, int a, int b) {
    while (a != b) {
        if (nodes[a].order < nodes[b].order)
            a = nodes[a].parent;
        else
            b = nodes[b].parent;
    }
    return a;
}

const mf_subtree *mf_dominator_tree(mf_arena *arena, const mf_region *region) {
    size_t blocks = (size_t)region->blocks.count;
    node *nodes = mf_alloc(blocks, sizeof *nodes);
    int *stack = mf_alloc(2 * blocks, sizeof *stack), *list = stack + blocks;
    int count = postorder(region, nodes, stack, list);
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = count - 1; i >= 0; i--) {
            const mf_block *block = region->blocks.items[list[i]];
            for (int j = 0; j < successor_count(block); j++) {
                node *next = &nodes[block->last->successors.items[j]->index];
                int parent = common_dominator(nodes, next->parent, list[i]);
                changed |= parent != next->parent;
                next->parent = parent;
            }
        }
    }
    mf_subtree *tree = mf_arena_alloc(arena, blocks * sizeof *tree);
    for (int i = 0; i < count; i++) {
        tree[list[i]].size++;
        if (list[i] != 0)
            tree[nodes[list[i]].parent].size += tree[list[i]].size;
    }
    for (int i = count - 1; i >= 0; i--) {
        node *here = &nodes[list[i]];
        if (list[i] != 0) {
            tree[list[i]].first = nodes[here->parent].next_free;
            nodes[here->parent].next_free += tree[list[i]].size;
        }
        here->next_free = tree[list[i]].first + 1;
    }
    free(stack);
    free(nodes);
    return tree;
}
