/* The sections of the specifications that a wrong result breaks. */
#ifndef MF_FUZZ_REPORT_SPEC_H
#define MF_FUZZ_REPORT_SPEC_H

#include "base/text.h"

/* Appends a line of Markdown for an op that has a row, such as "stablehlo.pad": a link to its
 * section, and its rule if spec.txt has one. Nothing if its dialect has no specification. */
void mf_append_spec_rule(mf_buffer *out, const char *op);

#endif
