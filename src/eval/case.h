/* A case: a module, the function to run, and inputs to run it on. It owns all that it points to. */
#ifndef MF_EVAL_CASE_H
#define MF_EVAL_CASE_H

#include "eval/interpreter.h"

typedef MF_ARRAY(mf_tensors) mf_tensor_sets;

/* A "// key: value" line at the top of a case file. */
typedef struct {
    char *key, *value;
    mf_location location; /* of the value */
} mf_note;

/* A zeroed case is empty. */
typedef struct {
    mf_module *module;
    mf_op *entry;
    mf_tensor_sets inputs; /* each set has one value per argument; a file holds just the first */
    MF_ARRAY(mf_note) notes;
} mf_case;

void mf_case_free(mf_case *test);
mf_case mf_case_clone(const mf_case *test);
/* Drops every set of inputs but one. */
void mf_keep_only_inputs(mf_case *test, int set);
void mf_tensor_sets_free(mf_tensor_sets *sets);

void mf_clear_notes(mf_case *test);
void mf_add_note(mf_case *test, const char *key, const char *value);
/* Replaces every note with this key; a NULL value just removes them. */
void mf_set_note(mf_case *test, const char *key, const char *value);
/* The first value, or NULL. */
const char *mf_find_note(const mf_case *test, const char *key);

/* What each value of a module held when it was first given one. */
typedef struct {
    mf_tensors by_id; /* NULL for a value that the run never reached */
    mf_values order;  /* in which they were reached */
} mf_recording;

/* Runs the case on one of its sets. The recording holds what was reached even on failure. */
mf_status mf_record_run(const mf_case *test, int set, mf_latitude latitude, const mf_limits *limits,
                        mf_recording *recording, mf_error *error);
void mf_recording_free(mf_recording *recording);

static inline const mf_tensor *mf_recorded(const mf_recording *recording, const mf_value *value) {
    return value->id < recording->by_id.count ? recording->by_id.items[value->id] : NULL;
}

#endif
