/* Protocol buffers' text format, read without a schema into a tree that lives in an arena. */
#ifndef MF_FORMAT_TEXT_PROTO_H
#define MF_FORMAT_TEXT_PROTO_H

#include "base/limit.h"
#include "base/memory.h"
#include "base/text.h"

/* A field. One that is written with a list is one field for each entry. */
typedef struct mf_proto {
    const char *name;
    mf_span
        text; /* a word, or a string without its escapes; followed by a NUL. Empty in a message */
    bool quoted, is_message;
    struct mf_proto *first, *next;
    mf_location location;
} mf_proto;

/* `text` is followed by a NUL. */
mf_status mf_parse_proto(mf_span text, const mf_limits *limits, mf_arena *arena,
                         const mf_proto **message, mf_error *error);

/* The first field of this name from `field` on, or NULL. */
const mf_proto *mf_proto_from(const mf_proto *field, const char *name);

/* These take a NULL message. */
static inline const mf_proto *mf_proto_field(const mf_proto *message, const char *name) {
    return message ? mf_proto_from(message->first, name) : NULL;
}

static inline const char *mf_proto_text(const mf_proto *message, const char *name) {
    const mf_proto *field = mf_proto_field(message, name);
    return field ? field->text.start : "";
}

#define MF_EACH_FIELD(field, message, name)                                                        \
    for (const mf_proto *(field) = mf_proto_field(message, name); (field);                         \
         (field) = mf_proto_from((field)->next, name))

bool mf_proto_is_true(const char *word);
void mf_append_proto_string(mf_buffer *out, mf_span bytes);
/* A message's fields, on one line. */
void mf_append_proto(mf_buffer *out, const mf_proto *message);

#endif
