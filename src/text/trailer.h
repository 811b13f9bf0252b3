/* The "{-# ... #-}" that ends a file: the blobs of dense_resource attributes, a crash reproducer's
 * pipeline, and whatever else a tool keeps there. */
#ifndef MF_TEXT_TRAILER_H
#define MF_TEXT_TRAILER_H

#include "text/scanner.h"

/* From "{-#" on. Adds to the module's resources. */
bool mf_parse_trailer(mf_parser *parser);
/* Once the whole file is read, gives each dense_resource attribute the values of its blob. One that
 * has no blob of the right size, as when it was elided, stays as written. */
void mf_load_resources(mf_module *module);
/* The module's text is in `out` from `start` on. Blobs that it does not name are left out. */
void mf_print_trailer(mf_buffer *out, size_t start, const mf_module *module);

#endif
