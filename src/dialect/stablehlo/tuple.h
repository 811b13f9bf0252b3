/* Tokens, for the ops that take and give them. Each dialect has a token type of its own. */
#ifndef MF_DIALECT_STABLEHLO_TUPLE_H
#define MF_DIALECT_STABLEHLO_TUPLE_H

#include "dialect/stablehlo/stablehlo.h"

const mf_type *mf_hlo_token_type(const mf_inference *in);
mf_status mf_hlo_require_token(mf_inference *in, const mf_type *type, const char *what);

#endif
