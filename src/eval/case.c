#include "eval/case.h"

#include "ir/clone.h"

void mf_tensor_sets_free(mf_tensor_sets *sets) {
    MF_EACH (i, *sets)
        mf_tensors_free(&sets->items[i]);
    free(sets->items);
    *sets = (mf_tensor_sets){0};
}

void mf_clear_notes(mf_case *test) {
    MF_EACH (i, test->notes) {
        free(test->notes.items[i].key);
        free(test->notes.items[i].value);
    }
    test->notes.count = 0;
}

void mf_case_free(mf_case *test) {
    mf_module_free(test->module);
    mf_tensor_sets_free(&test->inputs);
    mf_clear_notes(test);
    free(test->notes.items);
    *test = (mf_case){0};
}

mf_case mf_case_clone(const mf_case *test) {
    mf_case copy = {.module = mf_clone_module(test->module)};
    const mf_op *original = test->module->root;
    for (copy.entry = copy.module->root; original != test->entry;
         original = mf_next_within(original, test->module->root))
        copy.entry = mf_next_within(copy.entry, copy.module->root);
    MF_EACH (i, test->inputs)
        mf_push(&copy.inputs, mf_tensors_copy(&test->inputs.items[i]));
    MF_EACH (i, test->notes)
        mf_add_note(&copy, test->notes.items[i].key, test->notes.items[i].value);
    return copy;
}

void mf_keep_only_inputs(mf_case *test, int set) {
    mf_tensors kept = mf_tensors_copy(&test->inputs.items[set]);
    mf_tensor_sets_free(&test->inputs);
    mf_push(&test->inputs, kept);
}

void mf_add_note(mf_case *test, const char *key, const char *value) {
    mf_push(&test->notes, (mf_note){mf_strdup(key), mf_strdup(value), MF_NOWHERE});
}

void mf_set_note(mf_case *test, const char *key, const char *value) {
    int kept = 0;
    MF_EACH (i, test->notes) {
        mf_note note = test->notes.items[i];
        if (mf_streq(note.key, key)) {
            free(note.key);
            free(note.value);
        } else {
            test->notes.items[kept++] = note;
        }
    }
    test->notes.count = kept;
    if (value)
        mf_add_note(test, key, value);
}

const char *mf_find_note(const mf_case *test, const char *key) {
    MF_EACH (i, test->notes)
        if (mf_streq(test->notes.items[i].key, key))
            return test->notes.items[i].value;
    return NULL;
}

static void record(void *context, const mf_value *value, const mf_tensor *contents) {
    mf_recording *recording = context;
    if (recording->by_id.items[value->id])
        return;
    recording->by_id.items[value->id] = mf_retain(contents);
    mf_push(&recording->order, (mf_value *)value);
}

mf_status mf_record_run(const mf_case *test, int set, mf_latitude latitude, const mf_limits *limits,
                        mf_recording *recording, mf_error *error) {
    int count = test->module->value_count;
    *recording =
        (mf_recording){.by_id = {mf_alloc((size_t)count, sizeof(mf_tensor *)), count, count}};
    mf_tensors results = {0};
    mf_status status = mf_run(&(mf_run_options){latitude, limits, record, recording}, test->entry,
                              &test->inputs.items[set], &results, error);
    mf_tensors_free(&results);
    return status;
}

void mf_recording_free(mf_recording *recording) {
    mf_tensors_free(&recording->by_id);
    free(recording->order.items);
    *recording = (mf_recording){0};
}
