/* report.html: one page that needs no other file and has no script. */
#ifndef MF_FUZZ_REPORT_PAGE_H
#define MF_FUZZ_REPORT_PAGE_H

#include "fuzz/store/folder.h"
#include "ir/op_def.h"

void mf_append_page(mf_buffer *out, const mf_registry *registry, const mf_results *results);

/* page_findings.c */
void mf_append_findings_markup(mf_buffer *out, const mf_registry *registry,
                               const mf_results *results);
int mf_count_severity(json_t *records, mf_severity severity);
/* A record's verdict, as a class of the style sheet. */
const char *mf_verdict_class(const json_t *record);
/* With its thousands set apart. */
void mf_append_count(mf_buffer *out, long long count);

/* page_case.c: a stored case's module and results, with what is wrong marked. */
void mf_append_case_markup(mf_buffer *out, const mf_registry *registry, const char *path);
/* Two files side by side, with the lines that differ marked. Nothing if either cannot be read. */
void mf_append_change_markup(mf_buffer *out, const char *before_path, const char *after_path);
void mf_append_file_markup(mf_buffer *out, const char *path);

#endif
