/* A text file as users save it, and errors that point into it. */
#ifndef MF_FORMAT_SOURCE_H
#define MF_FORMAT_SOURCE_H

#include "base/limit.h"
#include "base/text.h"

typedef struct {
    const char *path; /* borrowed */
    mf_buffer bytes;
    mf_span text; /* the bytes without a byte-order mark or a lone CR; followed by a NUL */
} mf_source;

/* Free the source whatever the outcome. Modules are read through format/format.h. */
mf_status mf_read_source(const char *path, const mf_limits *limits, mf_source *source,
                         mf_error *error);
/* The same for bytes in memory, which messages call `name`. */
mf_status mf_copy_source(const char *name, mf_span bytes, const mf_limits *limits,
                         mf_source *source, mf_error *error);
void mf_source_free(mf_source *source);

/* The two halves of mf_copy_source, for bytes that may prove not to be text. */
mf_status mf_copy_bytes(const char *name, mf_span bytes, const mf_limits *limits, mf_source *source,
                        mf_error *error);
mf_status mf_find_text(mf_source *source, mf_error *error);
/* Whether it is UTF-16. */
bool mf_is_wide_text(mf_span bytes);
/* Without any byte-order mark. */
mf_span mf_without_mark(mf_span text);

/* The text between two "// -----" lines. Zero it to begin. */
typedef struct {
    mf_buffer text;
    int first_line;
    int number; /* from 0 */
    size_t next_offset;
    int next_line;
} mf_chunk;

/* Gives false, and frees the chunk's text, after the last. */
bool mf_next_chunk(const mf_source *source, mf_chunk *chunk);

/* "path:line:column: error: message", then the line and a caret. `source` may be NULL. */
void mf_append_diagnostic(mf_buffer *out, const mf_source *source, const char *severity,
                          const mf_error *error);

#endif
