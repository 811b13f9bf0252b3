/* Binary files that are no module. Their rows only refuse them, by saying what they seem to be. */
#ifndef MF_FORMAT_FOREIGN_H
#define MF_FORMAT_FOREIGN_H

#include "format/format.h"

/* Those with a magic number, which may well hold a module inside; and all that are left. */
extern const mf_file_format mf_foreign_format, mf_binary_format;

/* Whether the bytes at `offset` are `magic`. */
bool mf_has_magic(mf_span bytes, size_t offset, const char *magic);
/* Takes the start of a protobuf field that has a length, if its number is `field`. */
bool mf_accept_field(mf_span *bytes, int field, size_t *length);

#endif
