/* Shape inference for tf. An analysis finds a fact for each value, and only then are types changed.
 * Where values meet, as in a loop's arguments, a fact starts as what arrives first and only widens,
 * so that it holds on every trip. Types live in the module's arena, and the rest in the analysis's.
 */
#ifndef MF_DIALECT_TF_SHAPES_SHAPES_H
#define MF_DIALECT_TF_SHAPES_SHAPES_H

#include "dialect/tf/passes/links.h"
#include "dialect/tf/shape_attr.h"

typedef struct {
    const mf_type *type; /* NULL until the value is reached */
    /* Of a few integers, such as a shape: NULL, or a tensor whose unknown elements are open. */
    const mf_tensor *contents;
} mf_tf_fact;

typedef struct {
    mf_module *module;
    mf_arena arena;
    mf_tf_fact *facts; /* by value id */
    mf_map users, functions;
    mf_map unfit; /* bools by op: the new types of its operands would make it invalid */
    mf_frame frame;
    mf_limits limits;
    mf_error error;
    int sweep, depth;
    bool widened;
} mf_tf_shapes;

/* types.c. What a handle holds is treated like its own shape. */
/* `declared`, made as exact as `found`; or as it is, if they contradict each other. */
const mf_type *mf_tf_narrow(mf_arena *arena, const mf_type *declared, const mf_type *found);
/* The most exact type that covers both. */
const mf_type *mf_tf_cover(mf_arena *arena, const mf_type *a, const mf_type *b);
/* `type` with the shape of `shape`, which may be unranked. */
const mf_type *mf_tf_reshaped(mf_arena *arena, const mf_type *type, const mf_type *shape);
const mf_type *mf_tf_holding(mf_arena *arena, const mf_type *handle, const mf_type *held);

/* flow.c. Warns of each function that its users keep from being refined. */
void mf_tf_analyse_shapes(mf_tf_shapes *shapes, mf_module *module, mf_diagnostics *warnings);
void mf_tf_shapes_free(mf_tf_shapes *shapes);
/* Whether the function's signature must stay as it is. */
bool mf_tf_is_frozen(mf_tf_shapes *shapes, const mf_op *function);

static inline mf_tf_fact *mf_tf_fact_of(const mf_tf_shapes *shapes, const mf_value *value) {
    return &shapes->facts[value->id];
}

/* The fact, or what is declared if there is none yet. */
static inline mf_tf_fact mf_tf_operand_fact(const mf_tf_shapes *shapes, const mf_op *op,
                                            int index) {
    mf_tf_fact fact = *mf_tf_fact_of(shapes, mf_operand_value(op, index));
    return fact.type ? fact : (mf_tf_fact){mf_operand_type(op, index)};
}

/* ops.c. Sets the facts of the results of an op that runs no other. */
void mf_tf_infer_facts(mf_tf_shapes *shapes, const mf_op *op);

/* apply.c. Whether the user takes a more exact type than it was written for. */
bool mf_tf_is_flexible(const mf_use *use);

/* NULL if the function has several, or ends in another way. */
const mf_op *mf_tf_only_return(const mf_op *function);

/* contents.c. Narrows what new lists and variables are said to hold, by what is put in them.
 * Returns whether it changed anything. */
bool mf_tf_narrow_handles(mf_module *module);

#endif
