/* Messages that do not end a run, gathered in the order in which they arose. */
#ifndef MF_BASE_DIAGNOSTIC_H
#define MF_BASE_DIAGNOSTIC_H

#include "base/error.h"
#include "base/memory.h"

typedef enum { MF_ERROR, MF_WARNING, MF_REMARK, MF_NOTE, MF_SEVERITY_COUNT } mf_severity;

typedef struct {
    mf_severity severity;
    mf_error content; /* its status means nothing */
} mf_diagnostic;

/* On the heap: the owner frees its items. */
typedef MF_ARRAY(mf_diagnostic) mf_diagnostics;

const char *mf_severity_name(mf_severity severity);
/* Does nothing if `list` is NULL. */
void mf_emit(mf_diagnostics *list, mf_severity severity, mf_location location, const char *format,
             ...) MF_PRINTF(4, 5);

#endif
