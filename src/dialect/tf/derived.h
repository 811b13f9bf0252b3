/* What MLIR says in an op's types, a GraphDef and TFRT's fallback ops say in attributes, under the
 * names that the op's signature has. These go from each to the other. */
#ifndef MF_DIALECT_TF_DERIVED_H
#define MF_DIALECT_TF_DERIVED_H

#include "ir/signature.h"

/* `operands` and `results` are those of the op that hold data. A type that `is_unknown`, which may
 * be NULL, gives no attribute. They live in the module's arena. */
mf_named_attrs mf_tf_derive_attrs(const mf_op *op, const char *signature, mf_values operands,
                                  mf_values results, bool (*is_unknown)(const mf_type *type));

/* An unranked tensor of what a type attribute names, or one handle. NULL for any other or none. */
const mf_type *mf_tf_type_from(mf_arena *arena, const mf_attr *attr);
/* How many values the op's attributes give a port. */
int mf_tf_port_size(const mf_op *op, const mf_port *port);
/* For an op that has its operands and those attributes. A result that they do not give a type has
 * the elements of `unknown`. Most are unranked. */
void mf_tf_add_derived_results(mf_op *op, const char *signature, const mf_type *unknown);

#endif
