/* The "// key: value" comments that say how to run a case.
 *
 * Every such line at the top of a file is a note. So is a line elsewhere, or one that is spelt a
 * little wrong, if misfold knows its key and its value is of the kind that the key takes. Any other
 * comment is prose. */
#ifndef MF_FORMAT_NOTES_H
#define MF_FORMAT_NOTES_H

#include "eval/case.h"

/* Adds to the case's notes. `marker` begins a comment, and `text` is followed by a NUL. */
void mf_read_notes(mf_span text, int first_line, const char *marker, mf_case *test);
/* Fails if the note stands among the ops, and either contradicts an earlier one or gives a value
 * that may be meant for another function than the entry. */
mf_status mf_check_note(const mf_case *test, const mf_note *note, mf_error *error);
/* As one comment line, whatever the value holds. */
void mf_append_note(mf_buffer *out, const char *key, const char *value);

#endif
