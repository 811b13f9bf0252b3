/* Changes to a case that keep its function and its inputs in step. The generator, the mutator and
 * the reducer share them. */
#ifndef MF_EVAL_EDIT_H
#define MF_EVAL_EDIT_H

#include "eval/case.h"

static inline mf_block *mf_entry_block(const mf_case *test) {
    return mf_body(test->entry, 0);
}

/* A new argument, with the nominal values of `contents` in every set of inputs. */
mf_value *mf_add_input(mf_case *test, const mf_type *type, const mf_tensor *contents);
bool mf_remove_unused_inputs(mf_case *test);
/* Takes over the reference. */
void mf_replace_input(mf_case *test, int set, int index, mf_tensor *contents);
/* Adds a public @main that calls the entry function, and makes it the entry. An @main that was
 * there gets another name. */
void mf_make_entry_main(mf_case *test);
/* For engines that run @main. The module may be that of `copy`, which the caller frees. */
const mf_module *mf_module_with_main(const mf_case *test, mf_case *copy);
/* Makes the entry function return these values. */
void mf_set_results(mf_case *test, mf_value *const *values, int count);

/* Gives the uses of `value` a constant in its place. Returns false if no dialect has one. */
bool mf_replace_by_constant(mf_value *value, const mf_tensor *contents);
/* Whether ops where `op` stands may use the entry function's arguments. */
bool mf_sees_inputs(const mf_case *test, const mf_op *op);
/* Appends the values that an op put in front of `op` could use, nearest first. */
void mf_visible_values(const mf_op *op, int most, mf_values *values);

#endif
