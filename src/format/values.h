/* Values as users give them: each an MLIR literal, a .npy file, or an archive (format/archive.h) or
 * one array of it, perhaps after "NAME=" (format/value_names.h). Those without a name take the
 * places that are left, in order. Values are listed flat: a tuple as the tensors in it, a token not
 * at all. */
#ifndef MF_FORMAT_VALUES_H
#define MF_FORMAT_VALUES_H

#include "eval/case.h"

typedef struct {
    const mf_strings *given; /* from the command line, or NULL. If these all go by name, the notes
                                give the rest */
    const char *key;         /* of those notes: "input", or else they are results */
    const char *path;        /* of the case file, which paths in notes are relative to; or NULL */
    const mf_limits *limits;
} mf_value_list;

/* Appends the values. `types` is what they are meant for: it completes a literal that has no type
 * and a .npy file that cannot name its own, but nothing is checked against it. */
mf_status mf_read_values(const mf_case *test, const mf_value_list *list, mf_types types,
                         mf_tensors *values, mf_error *error);

/* The list is on the heap. */
void mf_append_leaf_types(mf_types types, mf_types *leaves);

#endif
