/* docs/bugs.md: the counts of the shipped bugs, and the severe ones. */
#ifndef MF_FUZZ_REPORT_BUG_LIST_H
#define MF_FUZZ_REPORT_BUG_LIST_H

#include "ir/op_def.h"

void mf_append_bug_list(mf_buffer *out, const mf_registry *registry);

#endif
