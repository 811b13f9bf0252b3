/* The page of `diff --html` and `judge --html`: error against permitted error, step by step. Like
 * the report, it needs no other file and has no script. */
#ifndef MF_FUZZ_REPORT_PICTURE_H
#define MF_FUZZ_REPORT_PICTURE_H

#include "oracles/judge/stepwise.h"

void mf_begin_picture(mf_buffer *out, const char *title);
/* One for each target. `name` may be NULL. */
void mf_append_picture(mf_buffer *out, const char *name, const mf_judgement *judgement,
                       const mf_points *points);
void mf_end_picture(mf_buffer *out);

#endif
