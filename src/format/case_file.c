#include "format/case_file.h"

#include "base/file.h"
#include "format/notes.h"
#include "text/parser.h"
#include "text/printer.h"

mf_status mf_parse_case(const mf_registry *registry, mf_span text, int first_line,
                        const mf_limits *limits, mf_case *test, mf_error *error) {
    *test = (mf_case){0};
    mf_read_notes(text, first_line, "//", test);
    return mf_parse_module(registry, text, first_line, limits, &test->module, error);
}

/* Builds values of `types` from the leaves at `*next` on, as far as those go. */
static void assemble(mf_types types, const mf_tensors *leaves, int *next, mf_tensors *values) {
    MF_EACH (i, types) {
        const mf_type *type = types.items[i];
        mf_tensors members = {0};
        if (type->kind == MF_TYPE_TUPLE)
            assemble(type->inputs, leaves, next, &members);
        if (type->kind == MF_TYPE_TUPLE || mf_is_token(type))
            mf_push(values, mf_tensor_tuple(&members));
        else if (*next < leaves->count)
            mf_push(values, mf_retain(leaves->items[(*next)++]));
    }
}

mf_status mf_add_inputs(mf_case *test, const mf_tensors *leaves, mf_error *error) {
    mf_tensors set = {0};
    int used = 0;
    assemble(mf_signature(test->entry)->inputs, leaves, &used, &set);
    while (used < leaves->count)
        mf_push(&set, mf_retain(leaves->items[used++]));
    mf_status status = mf_check_inputs(test->entry, &set, error);
    if (status == MF_OK)
        mf_push(&test->inputs, mf_tensors_copy(&set));
    mf_tensors_free(&set);
    return status;
}

mf_status mf_prepare_case(mf_case *test, const char *entry, const mf_value_list *inputs,
                          mf_error *error) {
    MF_TRY(mf_find_entry(test->module, entry ? entry : mf_find_note(test, "entry"), &test->entry,
                         error));
    if (entry)
        mf_set_note(test, "entry", entry);
    MF_EACH (i, test->notes)
        if (mf_has_word("entry options latitude verdict versions flaky", test->notes.items[i].key))
            MF_TRY(mf_check_note(test, &test->notes.items[i], error));
    mf_types types = mf_signature(test->entry)->inputs;
    mf_tensors leaves = {0};
    mf_status status = mf_read_values(test, inputs, types, &leaves, error);
    mf_status suits = status == MF_OK ? mf_add_inputs(test, &leaves, error) : status;
    status = leaves.count ? suits : status;
    mf_tensors_free(&leaves);
    return status;
}

mf_status mf_load_case(const mf_registry *registry, mf_span text, const mf_limits *limits,
                       mf_case *test, mf_error *error) {
    MF_TRY(mf_parse_case(registry, text, 1, limits, test, error));
    return mf_prepare_case(test, NULL, &(mf_value_list){.key = "input", .limits = limits}, error);
}

static void append_literals(const mf_tensors *values, mf_types types, mf_strings *literals) {
    mf_tensors leaves = {0};
    mf_types leaf_types = {0};
    MF_EACH (i, *values)
        mf_flatten(values->items[i], &leaves);
    mf_append_leaf_types(types, &leaf_types);
    MF_EACH (i, leaves) {
        mf_buffer literal = {0};
        bool typed = i < leaf_types.count && mf_conforms(leaves.items[i], leaf_types.items[i]);
        mf_append_literal(&literal, leaves.items[i], typed ? leaf_types.items[i] : NULL);
        mf_push(literals, mf_buffer_take(&literal));
    }
    mf_tensors_free(&leaves);
    free(leaf_types.items);
}

void mf_set_value_notes(mf_case *test, const char *key, const mf_tensors *values, mf_types types) {
    mf_strings literals = {0};
    append_literals(values, types, &literals);
    mf_set_note(test, key, NULL);
    MF_EACH (i, literals)
        mf_add_note(test, key, literals.items[i]);
    mf_strings_free(&literals);
}

/* Results are listed after the inputs that give them, and every other note before. */
static void append_notes(mf_buffer *out, const mf_case *test, bool results) {
    MF_EACH (i, test->notes) {
        const mf_note *note = &test->notes.items[i];
        if (!mf_streq(note->key, "input") &&
            results == (mf_streq(note->key, "expect") || mf_streq(note->key, "observed")))
            mf_append_note(out, note->key, note->value);
    }
}

void mf_append_header(mf_buffer *out, const mf_case *test) {
    mf_strings inputs = {0};
    if (test->inputs.count)
        append_literals(&test->inputs.items[0], mf_signature(test->entry)->inputs, &inputs);
    append_notes(out, test, false);
    MF_EACH (i, inputs)
        mf_append_note(out, "input", inputs.items[i]);
    append_notes(out, test, true);
    mf_strings_free(&inputs);
}

void mf_append_case(mf_buffer *out, const mf_case *test) {
    mf_append_header(out, test);
    mf_print_module(out, test->module, (mf_print_options){0});
}

mf_status mf_write_case(const char *path, const mf_case *test, mf_error *error) {
    mf_buffer text = {0};
    mf_append_case(&text, test);
    mf_status status = mf_write_file(path, mf_buffer_span(&text), error);
    mf_buffer_free(&text);
    return status;
}
