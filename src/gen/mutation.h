/* The mutator's changes. Each is handed a fresh copy of the case and need only try something
 * plausible: the driver then sweeps away what is dead, and drops a result that is not acceptable.
 * Like the other engines, they go by rows and traits, and know no op by name. */
#ifndef MF_GEN_MUTATION_H
#define MF_GEN_MUTATION_H

#include "eval/edit.h"
#include "gen/generator.h"

typedef struct {
    mf_case *test;
    mf_choices *choices;
    const mf_recording *recording; /* of the original, whose value ids the copy shares */
    mf_op *op;                     /* the place to change: any op with operands and a row */
    mf_gen gen;                    /* to be placed by mf_generate_at before it makes anything */
    const mf_case *donor;          /* for a crossover */
    const mf_recording *donor_recording;
    const void *aim; /* for a change that is made from outside */
} mf_mutation;

/* Returns whether it changed the case. */
typedef bool mf_change(mf_mutation *work);

/* As mf_mutate, with this change alone. It is tried at any op, or at NULL if there is none. */
bool mf_mutate_by(const mf_case *original, mf_change *change, const void *aim,
                  const mf_gen_options *options, mf_choices *choices, mf_case *mutant);

/* mutation_ops.c */
mf_change mf_insert_ops, mf_insert_peephole, mf_append_ops, mf_append_peepholes, mf_regenerate_op;
mf_change mf_replace_kind, mf_rewire_operand, mf_swap_operands;
mf_change mf_delete_op, mf_cut_operand, mf_drop_result;
/* mutation_types.c */
mf_change mf_toggle_constant, mf_change_data, mf_change_inputs, mf_change_attr, mf_change_element,
    mf_change_size;
/* The same as mf_change_attr, but it leaves the op and its users to be mended. */
mf_change mf_set_other_attr;
/* Whether the case is one for mf_retype_case. */
bool mf_can_retype(const mf_case *test);
/* mutation_flow.c */
mf_change mf_wrap_op, mf_unwrap_op, mf_peel_trip, mf_outline_ops, mf_inline_call;
/* mutation_memory.c */
mf_change mf_insert_statement, mf_erase_statement, mf_move_statement, mf_change_map;
/* mutation_cross.c */
mf_change mf_graft;

/* mutation.c: what they share. */
mf_use *mf_choose_operand(const mf_mutation *work);
/* The op that returns from the entry function, if it has just one block; or NULL. */
mf_op *mf_only_exit(const mf_mutation *work);
/* Whether the op is in the body of a reduction or the like, where compilers expect little. */
bool mf_is_in_combiner(const mf_op *op);
/* Whether the dialect that is being generated computes on the type. */
bool mf_suits_dialect(const mf_mutation *work, const mf_type *type);
/* What a value of a plain type held, or made-up data if the run never reached it; NULL if that
 * would be large. The mutant owns it. */
const mf_tensor *mf_likely_contents(mf_mutation *work, const mf_recording *recording,
                                    const mf_value *value);
/* Has the generator put its ops in front of `before`, drawing on the values nearby. */
void mf_generate_at(mf_mutation *work, mf_op *before);
/* Makes `value` the one that the generator builds on next. Returns false if it cannot. */
bool mf_build_on(mf_mutation *work, mf_value *value);
/* `value`, converted and resized to `type` where the generator stands; or NULL. */
mf_value *mf_adapted(mf_mutation *work, mf_value *value, const mf_type *type);
/* Mends the users of a result whose type was `old`: they either take the new type, and pass it on,
 * or get the value converted back. */
bool mf_repair_users(mf_mutation *work, mf_value *result, const mf_type *old);
/* The same for all of an op's results, after its operands or attributes have changed. */
bool mf_repair_op(mf_mutation *work, mf_op *op);

#endif
