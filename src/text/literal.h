/* Parsing numbers and dense<...> literals. */
#ifndef MF_TEXT_LITERAL_H
#define MF_TEXT_LITERAL_H

#include "ir/attr_printer.h"
#include "text/scanner.h"

/* A number, true or false as a value of `element` (or of one part of it), in the form that
 * mf_attr's `bits` has. */
bool mf_parse_number(mf_parser *parser, mf_element element, uint64_t *bits);
/* Takes a number, and says whether it is written as a float. */
bool mf_skip_number(mf_parser *parser, bool *is_float);
/* From the '<' after "dense" to the end of its type, which is written only if `type` is NULL. */
const mf_attr *mf_parse_dense(mf_parser *parser, const mf_type *type);

/* Two digits for each byte. Returns false if one is no hexadecimal digit. */
bool mf_decode_hex(const char *digits, size_t bytes, uint8_t *out);

#endif
