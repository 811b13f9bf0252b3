/* The types that StableHLO's ops may use, among them those that the IR keeps as text: quantised
 * elements, bounds encodings and futures. */
#ifndef MF_DIALECT_STABLEHLO_TYPES_H
#define MF_DIALECT_STABLEHLO_TYPES_H

#include "dialect/stablehlo/stablehlo.h"

/* The dialect's `verify`. */
mf_status mf_hlo_verify_types(mf_inference *in);
/* Appends the types between the angle brackets of `type`, which must be `name`<...>. */
mf_status mf_hlo_read_members(mf_inference *in, const mf_type *type, const char *name,
                              mf_types *members);

#endif
