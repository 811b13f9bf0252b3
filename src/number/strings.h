/* Strings as scalars. Each string of bytes has one 64-bit value, so that tensors of them are moved
 * and compared as integers are. The value of a short one is its own bytes, and 0 is the empty one.
 * A longer one lies in a table that all threads share, for as long as a root holds its value, and
 * for a while after it was last made. */
#ifndef MF_NUMBER_STRINGS_H
#define MF_NUMBER_STRINGS_H

#include "number/element.h"

mf_scalar mf_string_value(mf_span text);
/* Borrowed, from the table or from `value` itself. No NUL follows it. */
mf_span mf_string_text(const uint64_t *value);
/* In quotes, and in printable ASCII whatever it holds. */
void mf_append_quoted(mf_buffer *out, mf_span text);

/* Keeps whatever strings these values stand for at any time, until it is dropped. */
struct mf_string_root *mf_hold_strings(const uint64_t *values, int64_t count);
void mf_drop_strings(struct mf_string_root *dropped);

#endif
