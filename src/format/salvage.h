/* Reads a file of many functions, such as a lit test, without those that misfold cannot read. */
#ifndef MF_FORMAT_SALVAGE_H
#define MF_FORMAT_SALVAGE_H

#include "eval/case.h"

typedef struct {
    char *name;
    int line;
    mf_error why;
} mf_omission;

typedef MF_ARRAY(mf_omission) mf_omissions;

/* As mf_parse_case, but a function or other symbol with an error in it is left out, and so then are
 * its users. It fails for an error that lies in none. Free both whatever the outcome. */
mf_status mf_salvage_case(const mf_registry *registry, mf_span text, int first_line,
                          const mf_limits *limits, mf_case *test, mf_omissions *omissions,
                          mf_error *error);
void mf_omissions_free(mf_omissions *omissions);

#endif
