#include "format/case_file.h"

#include "base/file.h"
#include "format/notes.h"
#include "format/npy.h"
#include "format/npz.h"
#include "text/parser.h"
#include "text/printer.h"

mf_status mf_parse_case(const mf_registry *registry, mf_span text, int first_line,
                        const mf_limits *limits, mf_case *test, mf_error *error) {
    *test = (mf_case){0};
    mf_read_notes(text, first_line, "//", test);
    return mf_parse_module(registry, text, first_line, limits, &test->module, error);
}

static void append_leaf_types(mf_types types, mf_types *leaves) {
    MF_EACH (i, types) {
        if (types.items[i]->kind == MF_TYPE_TUPLE)
            append_leaf_types(types.items[i]->inputs, leaves);
        else if (!mf_is_token(types.items[i]))
            mf_push(leaves, types.items[i]);
    }
}

static char *path_beside(const char *case_path, const char *name) {
    const char *slash = case_path && name[0] != '/' ? strrchr(case_path, '/') : NULL;
    return mf_format("%.*s%s", slash ? (int)(slash + 1 - case_path) : 0, slash ? case_path : "",
                     name);
}

/* `text` is FILE.npz, or FILE.npz:NAME for one of its arrays. */
static mf_status read_npz(const char *text, const char *case_path, mf_types leaves,
                          const mf_limits *limits, mf_tensors *values, mf_error *error) {
    const char *suffix = strstr(text, ".npz:"), *name = suffix ? suffix + strlen(".npz:") : NULL;
    char *path = path_beside(case_path, text);
    if (name)
        path[strlen(path) - strlen(name) - 1] = '\0';
    mf_status status = mf_read_npz(path, name, leaves, limits, values, error);
    free(path);
    return status;
}

static mf_status read_npy(const char *name, const char *case_path, const mf_type *type,
                          const mf_limits *limits, mf_tensor **value, mf_error *error) {
    char *path = path_beside(case_path, name);
    mf_tensor *file = NULL;
    mf_status status = mf_tensor_of_file(path, limits, &file, error);
    if (status == MF_OK && (status = mf_parse_npy(file, type ? type->element : (mf_element){0},
                                                  limits, value, error)) != MF_OK)
        mf_fail(error, status, MF_NOWHERE, "cannot use %s: %s", path, error->message);
    mf_release(file);
    free(path);
    return status;
}

static mf_status read_literal(const mf_registry *registry, const char *text, const mf_type *type,
                              const mf_limits *limits, mf_tensor **value, mf_error *error) {
    mf_buffer whole = {0};
    if (type && mf_is_plain(type) && !strchr(text, ':')) {
        mf_appendf(&whole, mf_starts_with(text, "dense") ? "%s : " : "dense<%s> : ", text);
        mf_append_type(&whole, &(mf_type){.kind = MF_TYPE_TENSOR,
                                          .element = type->element,
                                          .rank = type->rank,
                                          .sizes = type->sizes});
    }
    mf_arena arena = {0};
    const mf_attr *attr;
    mf_status status = mf_parse_lone_attr(registry, whole.length ? whole.bytes : text, limits,
                                          &arena, &attr, error);
    if (status == MF_OK && attr->kind == MF_ATTR_DENSE &&
        mf_dims_product(mf_shape_of(attr->type)) > limits->of[MF_LIMIT_ELEMENTS])
        status = mf_exceeded(limits, MF_LIMIT_ELEMENTS, "this value", MF_NOWHERE, error);
    if (status == MF_OK && !(*value = mf_attr_tensor(attr)))
        status = mf_fail(
            error, MF_INVALID, MF_NOWHERE,
            "expected a value such as dense<[1, 2]> : tensor<2xi32>, or a .npy or .npz file");
    mf_arena_free(&arena);
    mf_buffer_free(&whole);
    return status;
}

/* `where` is the text's place in the case file, or nowhere. */
static mf_status read_value(const mf_case *test, const mf_value_list *list, const char *text,
                            mf_location where, mf_types leaves, mf_tensors *values,
                            mf_error *error) {
    const mf_type *type = values->count < leaves.count ? leaves.items[values->count] : NULL;
    type = type && type->contents ? type->contents : type;
    mf_tensor *value = NULL;
    const char *case_path = where.line ? list->path : NULL;
    mf_status status =
        mf_ends_with(text, ".npz") || strstr(text, ".npz:")
            ? read_npz(text, case_path, leaves, list->limits, values, error)
        : mf_ends_with(text, ".npy")
            ? read_npy(text, case_path, type, list->limits, &value, error)
            : read_literal(test->module->registry, text, type, list->limits, &value, error);
    if (status == MF_OK && value)
        mf_push(values, value);
    if (status == MF_OK)
        return MF_OK;
    if (where.line && error->location.line && strchr(text, ':'))
        where.column += error->location.column - 1;
    return mf_fail(error, status, where, "in %s %d: %s", list->key, values->count, error->message);
}

mf_status mf_read_values(const mf_case *test, const mf_value_list *list, mf_types types,
                         mf_tensors *values, mf_error *error) {
    mf_types leaves = {0};
    append_leaf_types(types, &leaves);
    int given = list->given ? list->given->count : 0;
    mf_status status = MF_OK;
    for (int i = 0; i < given && status == MF_OK; i++)
        status = read_value(test, list, list->given->items[i], MF_NOWHERE, leaves, values, error);
    for (int i = 0; !given && i < test->notes.count && status == MF_OK; i++) {
        const mf_note *note = &test->notes.items[i];
        if (mf_streq(note->key, list->key) && (status = mf_check_note(test, note, error)) == MF_OK)
            status = read_value(test, list, note->value, note->location, leaves, values, error);
    }
    free(leaves.items);
    return status;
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
    append_leaf_types(types, &leaf_types);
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
