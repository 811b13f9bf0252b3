/* Printing attributes and values. */
#ifndef MF_IR_ATTR_PRINTER_H
#define MF_IR_ATTR_PRINTER_H

#include "ir/attr.h"

void mf_append_attr(mf_buffer *out, const mf_attr *attr);
/* Inside another, where MLIR leaves out the type that a number has by default. */
void mf_append_inner(mf_buffer *out, const mf_attr *attr);
/* name = value, or just the name of a unit. */
void mf_append_named_attr(mf_buffer *out, const mf_named_attr *attr);
/* An enumeration or a record as custom syntax has it: CASE, <flag, flag> or <field = value>. */
void mf_append_defined(mf_buffer *out, const mf_attr_def *def, const mf_attr *attr);
/* A record's fields, without its brackets. Empty lists are left out. */
void mf_append_fields(mf_buffer *out, const mf_attr *record);
void mf_append_symbol(mf_buffer *out, mf_span name);

/* literal_printer.c. Two digits for each byte. */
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
