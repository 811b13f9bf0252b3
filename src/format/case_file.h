/* Case files: MLIR whose notes (format/notes.h) say how to run it. Values are listed
 * flat: a tuple as the tensors in it, a token not at all. */
#ifndef MF_FORMAT_CASE_FILE_H
#define MF_FORMAT_CASE_FILE_H

#include "format/values.h"

/* Reads the notes and the module, but finds no entry and reads no inputs. `text` is followed by a
 * NUL. Free the case whatever the outcome. */
mf_status mf_parse_case(const mf_registry *registry, mf_span text, int first_line,
                        const mf_limits *limits, mf_case *test, mf_error *error);

/* Adds a set of inputs, given flat, if they suit the case's entry. */
mf_status mf_add_inputs(mf_case *test, const mf_tensors *leaves, mf_error *error);

/* Finds the entry function (`entry`, else the note of that name, else the usual one) and reads a
 * set of inputs for it. If it has arguments and the list is empty, the case is left without any. */
mf_status mf_prepare_case(mf_case *test, const char *entry, const mf_value_list *inputs,
                          mf_error *error);

/* All of the above for text with nothing else to go by. */
mf_status mf_load_case(const mf_registry *registry, mf_span text, const mf_limits *limits,
                       mf_case *test, mf_error *error);

/* Replaces the notes with this key by one for each value. `types` may be empty. */
void mf_set_value_notes(mf_case *test, const char *key, const mf_tensors *values, mf_types types);
/* The notes and the first set of inputs. */
void mf_append_header(mf_buffer *out, const mf_case *test);
/* Those, and the module. */
void mf_append_case(mf_buffer *out, const mf_case *test);
mf_status mf_write_case(const char *path, const mf_case *test, mf_error *error);

#endif
