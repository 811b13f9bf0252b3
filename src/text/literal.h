/* Numbers and dense<...> literals, in both directions. */
#ifndef MF_TEXT_LITERAL_H
#define MF_TEXT_LITERAL_H

#include "text/scanner.h"

/* A number, true or false as a value of `element` (or of one part of it), in the form that
 * mf_attr's `bits` has. */
bool mf_parse_number(mf_parser *parser, mf_element element, uint64_t *bits);
/* Takes a number, and says whether it is written as a float. */
bool mf_skip_number(mf_parser *parser, bool *is_float);
/* From the '<' after "dense" to the end of its type. */
const mf_attr *mf_parse_dense(mf_parser *parser);

/* Two digits for each byte. The first returns false if one is no hexadecimal digit. */
bool mf_decode_hex(const char *digits, size_t bytes, uint8_t *out);
void mf_append_hex(mf_buffer *out, const uint8_t *bytes, size_t size);

/* As MLIR prints it: 1.500000e+00 if that is exact, and NaNs and infinities as hexadecimal bits. */
void mf_append_number(mf_buffer *out, mf_element element, uint64_t bits);
/* "dense<...>", without the type. `in_module` spells it as MLIR does, and a large tensor as one hex
 * string. */
void mf_append_dense(mf_buffer *out, const mf_tensor *values, bool in_module);
/* A value as users write it: "dense<[1, 2]> : tensor<2xi32>", "7 : index", "true", or a tuple of
 * them in parentheses. `type` tells a scalar from a tensor of rank 0, and may be NULL. */
void mf_append_literal(mf_buffer *out, const mf_tensor *value, const mf_type *type);

#endif
