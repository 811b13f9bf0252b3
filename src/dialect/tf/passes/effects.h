/* Side-effect analysis: which ops of a block must keep their order because of the resources that
 * they use. An op that misfold knows nothing of may use them all. Everything lives in the
 * analysis's arena, and holds while the module keeps its values. */
#ifndef MF_DIALECT_TF_PASSES_EFFECTS_H
#define MF_DIALECT_TF_PASSES_EFFECTS_H

#include "dialect/tf/passes/links.h"

/* The resources that a handle may name, as keys. */
typedef struct {
    bool any;
    mf_dims keys;
} mf_tf_aliases;

typedef struct {
    mf_arena arena;
    mf_tf_aliases **aliases; /* by value id; NULL where nothing is known */
    int value_count;
    mf_map summaries; /* by function */
    bool maps_with_effects;
    int depth;
} mf_tf_effects;

void mf_tf_analyse_effects(mf_tf_effects *effects, const mf_module *module);
/* The part of that which fills in `aliases`. */
void mf_tf_find_aliases(mf_tf_effects *effects, const mf_module *module);

typedef MF_ARRAY(int) mf_tf_places;

/* An op, and the places in its block of those that must come right before and after it. */
typedef struct {
    mf_op *op;
    bool has_effects;
    mf_tf_places predecessors, successors;
} mf_tf_turn;

typedef MF_ARRAY(mf_tf_turn) mf_tf_turns;

/* One for each op of the block, its terminator too. */
mf_tf_turns mf_tf_order_block(mf_tf_effects *effects, const mf_block *block);

/* It has effects, and no later op waits for it. */
static inline bool mf_tf_is_sink(const mf_tf_turn *turn) {
    return turn->has_effects && !turn->successors.count;
}

/* Gives each op of these islands one of its own. If `ordered`, they wait for each other as their
 * effects need. */
void mf_tf_break_up(const mf_module *module, mf_ops islands, bool ordered);
/* An island's pieces must wait for all that it does, be dead when it is, and be in its frame.
 * Unless its controls see to that, this gives it one, from a new island that takes all its inputs.
 */
void mf_tf_gate(mf_op *island);

#endif
