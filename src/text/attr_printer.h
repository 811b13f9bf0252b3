/* Printing attributes. */
#ifndef MF_TEXT_ATTR_PRINTER_H
#define MF_TEXT_ATTR_PRINTER_H

#include "ir/attr.h"

void mf_append_attr(mf_buffer *out, const mf_attr *attr);
/* name = value, or just the name of a unit. */
void mf_append_named_attr(mf_buffer *out, const mf_named_attr *attr);
/* An enumeration or a record as custom syntax has it: CASE, <flag, flag> or <field = value>. */
void mf_append_defined(mf_buffer *out, const mf_attr_def *def, const mf_attr *attr);
/* A record's fields, without its brackets. Empty lists are left out. */
void mf_append_fields(mf_buffer *out, const mf_attr *record);
/* In quotes, and in printable ASCII whatever it holds. */
void mf_append_quoted(mf_buffer *out, mf_span text);
void mf_append_symbol(mf_buffer *out, mf_span name);

#endif
