/* The reducer's steps. Each makes a numbered series of edits, and is handed a fresh copy of the
 * best case for each. The search then tidies the copy, and drops it if it does not verify. */
#ifndef MF_REDUCE_STEP_H
#define MF_REDUCE_STEP_H

#include "eval/edit.h"
#include "eval/retype.h"

/* What is known of the best case, whose value ids a copy shares. */
typedef struct {
    mf_recording recording;
    mf_map named;       /* the symbols that some op refers to */
    bool has_constants; /* it uses a dialect that has them */
    mf_latitude latitude;
    const mf_limits *fuel;  /* for a step that runs its candidate */
    const char *const *kin; /* as in mf_reduce_options */
    mf_arena arena;
} mf_survey;

typedef struct {
    mf_case *test;
    const mf_survey *survey;
    int index;    /* which edit to make; mf_is_turn counts it down */
    int width;    /* for a step that takes a run of things: how many */
    bool tidies;  /* whatever the edit leaves dead will be swept away */
    bool reached; /* there was an edit of that index */
} mf_edit;

/* A step goes through its possible edits in a fixed order, and makes the one whose turn it is. */
static inline bool mf_is_turn(mf_edit *edit) {
    assert(!edit->reached);
    edit->reached = edit->index-- == 0;
    return edit->reached;
}

/* Returns whether it changed the case. */
typedef bool mf_reducer_step(mf_edit *edit);

/* cut.c. Those on the first line take runs of `width`. */
mf_reducer_step mf_drop_symbols, mf_drop_results, mf_cut_outer_ops, mf_cut_inner_ops,
    mf_ops_to_constants;
mf_reducer_step mf_tidy, mf_drop_arguments, mf_bypass_op, mf_forward_store, mf_drop_operand,
    mf_constant_to_input, mf_merge_constants;
/* control.c. Only the last is meant to add ops. */
mf_reducer_step mf_inline_region, mf_hoist_region, mf_drop_column, mf_flatten_blocks,
    mf_take_branch, mf_enter_function, mf_expand_flow;
/* simplify.c */
mf_reducer_step mf_fix_shapes, mf_shrink_size, mf_drop_dimension, mf_simplify_attr,
    mf_simplify_element, mf_prefer_ordinary_element, mf_simplify_data, mf_zero_elements;
/* essence.c */
mf_reducer_step mf_end_in_plain_op, mf_return_first_result, mf_unshare_constant,
    mf_begin_with_plain_op, mf_swap_for_kin;
/* ordinary.c */
mf_reducer_step mf_tame_values;
/* maps.c */
mf_reducer_step mf_simplify_map;
/* mapped.c */
mf_reducer_step mf_drop_mapped_operand, mf_straighten_map;
/* sharding.c. The last adds ops. */
mf_reducer_step mf_simplify_sharding, mf_shrink_mesh, mf_drop_manual_value,
    mf_bypass_with_constraint, mf_constraint_to_boundary, mf_shardings_to_constraints;
/* Before a change that drops a dimension: takes that out of the constraints too. */
void mf_drop_sharded_dimension(mf_case *test, const mf_retyping *change);
/* pipeline.c, for a crash reproducer. The first takes runs. */
mf_reducer_step mf_drop_passes, mf_drop_pass_option;

/* stand_in.c */
/* Whether it is a function that nothing calls, so that its arguments and results may change. */
bool mf_is_uncalled(const mf_edit *edit, const mf_op *op);
/* The return of such a function, if it ends the op's own block; or NULL. */
mf_op *mf_exit_after(const mf_edit *edit, const mf_op *op);
/* Whether a step may remove the op for its own sake. */
bool mf_is_removable(const mf_op *op);
/* These give the uses of `value` what it held in the recorded run, or else zeros. The first makes
 * that a new argument of the uncalled function that `place` is in. */
bool mf_to_argument(const mf_edit *edit, mf_value *value, const mf_op *place);
bool mf_to_constant(const mf_edit *edit, mf_value *value);
/* The first of those that can be done; failing both, any value of its type that `place` sees. */
bool mf_stand_in(const mf_edit *edit, mf_value *value, const mf_op *place);
/* Removes an operand, and takes it off the size of its segment if the op has those. */
void mf_drop_counted_operand(mf_op *op, int index);
/* Infers the types in every function again. */
bool mf_infer_all_again(const mf_edit *edit);

#endif
