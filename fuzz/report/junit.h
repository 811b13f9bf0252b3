/* The results of `regress` as JUnit XML, with one suite for each version of an engine. */
#ifndef MF_FUZZ_REPORT_JUNIT_H
#define MF_FUZZ_REPORT_JUNIT_H

#include "base/text.h"

#include <jansson.h>

/* `results` is the list that `regress --json` prints. */
void mf_append_junit(mf_buffer *out, json_t *results);

#endif
