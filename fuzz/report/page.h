/* report.html: one page that needs no other file and has no script. */
#ifndef MF_FUZZ_REPORT_PAGE_H
#define MF_FUZZ_REPORT_PAGE_H

#include "fuzz/store/folder.h"
#include "ir/op_def.h"

void mf_append_page(mf_buffer *out, const mf_registry *registry, const mf_results *results);

/* page_case.c: a stored case's module and results, with what is wrong marked. */
void mf_append_case_markup(mf_buffer *out, const mf_registry *registry, const char *path);

#endif
