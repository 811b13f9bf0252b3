/* The choices of element types for a match of elementwise ops. Rows say which types they take only
 * by accepting them, so each op is probed to learn which of its operands and results must agree. */
#ifndef MF_ORACLES_RULES_TYPING_H
#define MF_ORACLES_RULES_TYPING_H

#include "gen/generator.h"
#include "rewrite/rule.h"

enum { MF_MOST_OPERANDS = 3 };

/* A zeroed one may be freed. */
typedef struct {
    int variable_of[MF_MOST_NODES];     /* by node; -1 if inference gives its type */
    mf_elements choices[MF_MOST_NODES]; /* by variable, narrowest first */
    int variables;
    int64_t count; /* of all typings, saturating */
    bool complete; /* it leaves out no width */
} mf_typings;

void mf_find_typings(const mf_registry *registry, const mf_rule_case *rule, mf_typings *typings);
void mf_typings_free(mf_typings *typings);
/* Gives each node its element type, or for one that is inferred a guess. Some are not valid. */
void mf_nth_typing(const mf_typings *typings, int64_t number, mf_element elements[MF_MOST_NODES]);
/* Whether programs often have it. */
bool mf_is_common_element(mf_element element);

/* A scalar, or in a dialect without them a tensor of rank 0. */
const mf_type *mf_least_type(mf_arena *arena, const mf_op_kind *kind, mf_element element);
/* A detached op with zeros for its required attributes, and results of the type that its row infers
 * or else of `guess`. NULL if that is not valid. */
mf_op *mf_typed_op(mf_module *module, const mf_op_kind *kind, mf_value *const *operands,
                   const mf_type *guess);

#endif
