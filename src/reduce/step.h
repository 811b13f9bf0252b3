/* The reducer's steps. Each makes a numbered series of edits, and is handed a fresh copy of the
 * best case for each. The driver then sweeps away what is dead, and drops a result that does not
 * verify. */
#ifndef MF_REDUCE_STEP_H
#define MF_REDUCE_STEP_H

#include "eval/edit.h"
#include "eval/retype.h"

typedef struct {
    mf_case *test;
    const mf_recording *recording; /* of the best case, whose value ids the copy shares */
    int index;                     /* which edit to make; mf_is_turn counts it down */
    int width;                     /* for a step that takes a run of things: how many */
    bool reached;                  /* there was an edit of that index */
} mf_edit;

/* A step goes through its possible edits in a fixed order, and makes the one whose turn it is. */
static inline bool mf_is_turn(mf_edit *edit) {
    edit->reached = edit->index-- == 0;
    return edit->reached;
}

/* Returns whether it changed the case. */
typedef bool mf_step(mf_edit *edit);

/* structure.c. The first three take runs of `width`. */
mf_step mf_drop_results, mf_ops_to_inputs, mf_ops_to_constants;
mf_step mf_bypass_op, mf_inline_region, mf_drop_column, mf_drop_operand, mf_constant_to_input;
/* simplify.c */
mf_step mf_shrink_size, mf_simplify_attr, mf_simplify_element, mf_simplify_data;

#endif
