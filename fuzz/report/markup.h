/* The one way that HTML and XML are written, so that text from modules and compilers stays text. */
#ifndef MF_FUZZ_REPORT_MARKUP_H
#define MF_FUZZ_REPORT_MARKUP_H

#include "base/text.h"

/* Like mf_appendf, but each string is escaped, whatever bytes it holds, so that it may stand
 * between tags or in a quoted attribute. It knows %s, %.*s, %d, %lld, %.Nf and %%. */
void mf_markup(mf_buffer *out, const char *format, ...) MF_PRINTF(2, 3);

#endif
