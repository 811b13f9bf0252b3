/* What the rows on strings share. */
#ifndef MF_DIALECT_TF_STRING_STRING_H
#define MF_DIALECT_TF_STRING_STRING_H

#include "dialect/tf/generate.h"

#define MF_TF_STRING "=" MF_STRING_NAME /* in a signature */

/* Checks the operands' real shapes, and that each is exact: a string has no neighbours. */
mf_status mf_tf_begin_strings(mf_step *s);
/* Sets an element of a new tensor, and counts the text against the limits. */
mf_status mf_tf_set_string(mf_step *s, mf_tensor *strings, int64_t at, mf_span text);
/* The indices of a sparse tensor whose rows have these lengths, and
 * its shape. A single row may have no dimension of its own. */
mf_status mf_tf_sparse_layout(mf_step *s, mf_term lengths, mf_term *indices, mf_term *shape);
/* Joins the operands, which broadcast, element by element. */
mf_status mf_tf_compute_join(mf_step *s);

/* Whether this case may have an op of a row on strings. */
bool mf_tf_wants_strings(const mf_gen *gen, const mf_op_kind *kind);
/* A new argument or constant with these contents, whose reference it takes. */
mf_value *mf_tf_given(mf_gen *gen, mf_tensor *contents);

bool mf_tf_generate_parse(mf_gen *gen, const mf_op_kind *kind);

#endif
