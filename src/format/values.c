#include "format/values.h"

#include "format/archive.h"
#include "format/notes.h"
#include "format/npy.h"
#include "format/value_names.h"
#include "text/parser.h"

#include <unistd.h>

enum { MOST_NAMES_LISTED = 8 };

typedef struct {
    const mf_case *test;
    const mf_value_list *list;
    mf_types leaves;
    mf_value_names names; /* once they are needed */
    mf_tensors places;    /* NULL where no value has been given */
    int next;             /* no place before it is free */
    bool by_name, by_order;
    mf_error *error;
} binding;

/* "NAME=FILE:MEMBER", taken apart. It owns the strings. */
typedef struct {
    const char *text;
    mf_location where;  /* in the case file, or nowhere */
    const char *beside; /* the case file, if the text is from there */
    char *name, *path, *member;
    const char *value; /* the text without the name */
    bool safetensors;
} given_value;

void mf_append_leaf_types(mf_types types, mf_types *leaves) {
    MF_EACH (i, types) {
        if (types.items[i]->kind == MF_TYPE_TUPLE)
            mf_append_leaf_types(types.items[i]->inputs, leaves);
        else if (!mf_is_token(types.items[i]))
            mf_push(leaves, types.items[i]);
    }
}

static char *path_beside(const char *case_path, const char *name) {
    const char *slash = case_path && name[0] != '/' ? strrchr(case_path, '/') : NULL;
    return mf_format("%.*s%s", slash ? (int)(slash + 1 - case_path) : 0, slash ? case_path : "",
                     name);
}

static mf_status read_npy(const char *name, const char *case_path, const mf_type *type,
                          const mf_limits *limits, mf_tensor **value, mf_error *error) {
    char *path = path_beside(case_path, name);
    mf_tensor *file = NULL;
    mf_status status = mf_tensor_of_file(path, limits, &file, error);
    if (status == MF_OK &&
        (status = mf_parse_npy(file, type ? mf_stored_element(type) : (mf_element){0}, limits,
                               value, error)) != MF_OK)
        mf_fail(error, status, MF_NOWHERE, "cannot use %s: %s", path, error->message);
    mf_release(file);
    free(path);
    return status;
}

static mf_status read_literal(const mf_registry *registry, const char *text, const mf_type *type,
                              const mf_limits *limits, mf_tensor **value, mf_error *error) {
    mf_buffer whole = {0};
    if (type && (mf_is_plain(type) || (mf_is_quantized(type) && mf_is_static(type))) &&
        !strchr(strchr(text, '"') ? strrchr(text, '"') : text, ':')) {
        mf_appendf(&whole, mf_starts_with(text, "dense") ? "%s : " : "dense<%s> : ", text);
        mf_append_type(&whole, &(mf_type){.kind = MF_TYPE_TENSOR,
                                          .element = mf_stored_element(type),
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
        status = mf_fail(error, MF_INVALID, MF_NOWHERE,
                         "expected a value such as dense<[1, 2]> : tensor<2xi32>, or a .npy, .npz "
                         "or .safetensors file");
    mf_arena_free(&arena);
    mf_buffer_free(&whole);
    return status;
}

static void find_archive(given_value *given) {
    for (const char *const *suffix = MF_WORDS(".npz", ".safetensors"); *suffix; suffix++) {
        char *marker = mf_format("%s:", *suffix);
        const char *found = strstr(given->value, marker);
        if (!given->path && (found || mf_ends_with(given->value, *suffix))) {
            given->path = path_beside(given->beside, given->value);
            given->member = found ? mf_strdup(found + strlen(marker)) : NULL;
            given->path[strlen(given->path) - (found ? strlen(given->member) + 1 : 0)] = '\0';
            given->safetensors = mf_streq(*suffix, ".safetensors");
        }
        free(marker);
    }
}

static void free_given(given_value *given) {
    free(given->name);
    free(given->path);
    free(given->member);
}

/* A literal may hold an '=', and so may the path of a file that exists. */
static given_value take_apart(const binding *work, const char *text, mf_location where) {
    given_value whole = {text, where, where.line ? work->list->path : NULL, .value = text},
                named = whole;
    find_archive(&whole);
    size_t length = strcspn(text, "=<\"");
    if (!length || text[length] != '=')
        return whole;
    char *path = whole.path ? mf_strdup(whole.path) : path_beside(whole.beside, text);
    bool exists = access(path, F_OK) == 0;
    free(path);
    if (exists)
        return whole;
    free_given(&whole);
    named.name = mf_format("%.*s", MF_SPAN_ARGS(mf_trim((mf_span){text, length})));
    named.value = text + length + 1 + strspn(text + length + 1, " \t");
    find_archive(&named);
    return named;
}

static const mf_value_names *names_of(binding *work) {
    if (!work->names.shown)
        work->names =
            mf_name_values(work->test, mf_streq(work->list->key, "input"), work->leaves.count);
    return &work->names;
}

static void append_listed(mf_buffer *out, int index, const char *name) {
    if (index < MOST_NAMES_LISTED)
        mf_appendf(out, "%s'%s'", index ? ", " : "", name);
    else if (index == MOST_NAMES_LISTED)
        mf_append(out, " and more");
}

static mf_status fail_to_find(binding *work, const char *what, const char *name) {
    mf_buffer known = {0};
    for (int i = 0; i < work->leaves.count; i++)
        append_listed(&known, i, names_of(work)->shown[i]);
    mf_fail(work->error, MF_INVALID, MF_NOWHERE, "nothing in the module is named %s'%s'; it has %s",
            what, name, known.length ? known.bytes : "none");
    mf_buffer_free(&known);
    return MF_INVALID;
}

static mf_status fail_as_ambiguous(binding *work, const char *name) {
    return mf_fail(work->error, MF_INVALID, MF_NOWHERE,
                   "'%s' fits several values: give the whole name or, for a file, the argument "
                   "that it is for, as in params=FILE",
                   name);
}

static const mf_type *type_at(const binding *work, int position) {
    const mf_type *type = position < work->leaves.count ? work->leaves.items[position] : NULL;
    return type && type->contents ? type->contents : type;
}

static int free_place(const binding *work, int from) {
    while (from < work->places.count && work->places.items[from])
        from++;
    return from;
}

/* Takes the reference. */
static mf_status put(binding *work, int position, mf_tensor *value) {
    while (work->places.count <= position)
        mf_push(&work->places, NULL);
    if (work->places.items[position]) {
        mf_release(value);
        return mf_fail(work->error, MF_INVALID, MF_NOWHERE, "'%s' is given twice",
                       names_of(work)->shown[position]);
    }
    work->places.items[position] = value;
    work->next = free_place(work, work->next);
    return MF_OK;
}

/* Of a value that is one array. */
static mf_status find_place(binding *work, const given_value *given, int *position) {
    *position = given->name ? mf_find_value(names_of(work), NULL, given->name) : work->next;
    *(given->name ? &work->by_name : &work->by_order) = true;
    return *position == MF_NO_SUCH_VALUE    ? fail_to_find(work, "", given->name)
           : *position == MF_SEVERAL_VALUES ? fail_as_ambiguous(work, given->name)
                                            : MF_OK;
}

static mf_status place_member(binding *work, const given_value *given, const mf_members *members,
                              int *positions) {
    mf_buffer others = {0};
    int chosen = -1;
    MF_EACH (i, *members) {
        chosen = mf_streq(members->items[i].name, given->member) ? i : chosen;
        append_listed(&others, i, members->items[i].name);
    }
    mf_status status = chosen >= 0 ? find_place(work, given, &positions[chosen])
                                   : mf_fail(work->error, MF_INVALID, MF_NOWHERE,
                                             "cannot use %s: it has no array '%s', only %s",
                                             given->path, given->member, mf_buffer_text(&others));
    mf_buffer_free(&others);
    return status;
}

/* Sets the position of each member that has one. A .npz file goes by order if no name in it fits,
 * or if it has every value and its names say nothing against their order. */
static mf_status place_members(binding *work, const given_value *given, const mf_members *members,
                               int *positions) {
    int fitting = 0, in_order = 0;
    MF_EACH (i, *members) {
        positions[i] = mf_find_value(names_of(work), given->name, members->items[i].name);
        if (positions[i] == MF_SEVERAL_VALUES)
            return fail_as_ambiguous(work, members->items[i].name);
        fitting += positions[i] >= 0;
        in_order += positions[i] == i;
    }
    bool ordered = !given->safetensors && !given->name,
         whole = members->count == work->leaves.count && in_order == fitting;
    if (ordered && (!fitting || (whole && fitting < members->count))) {
        MF_EACH (i, *members)
            positions[i] = free_place(work, i ? positions[i - 1] + 1 : work->next);
        work->by_order = true;
        return MF_OK;
    }
    if (!fitting && given->name && members->count == 1)
        return find_place(work, given, positions);
    work->by_name = true;
    return fitting ? MF_OK
                   : fail_to_find(work, "as any array of the file, such as ",
                                  members->count ? members->items[0].name : "");
}

static mf_status read_archive(const binding *work, const given_value *given, mf_members *members) {
    return (given->safetensors ? mf_read_safetensors : mf_read_npz)(given->path, work->list->limits,
                                                                    members, work->error);
}

static mf_status bind_archive(binding *work, const given_value *given) {
    mf_members members = {0};
    mf_status status = read_archive(work, given, &members);
    int count = members.count, *positions = mf_alloc((size_t)count + 1, sizeof *positions);
    for (int i = 0; i < count; i++)
        positions[i] = MF_NO_SUCH_VALUE;
    if (status == MF_OK)
        status = (given->member ? place_member : place_members)(work, given, &members, positions);
    for (int i = 0; i < count; i++) {
        const mf_type *type = positions[i] >= 0 ? type_at(work, positions[i]) : NULL;
        members.items[i].wanted = positions[i] >= 0;
        members.items[i].expected = type ? type->element : (mf_element){0};
    }
    if (status == MF_OK)
        status = read_archive(work, given, &members);
    for (int i = 0; i < count && status == MF_OK; i++)
        if (members.items[i].value)
            status = put(work, positions[i], mf_retain(members.items[i].value));
    free(positions);
    mf_members_free(&members);
    return status;
}

static mf_status bind_array(binding *work, const given_value *given) {
    int position;
    MF_TRY(find_place(work, given, &position));
    const mf_type *type = type_at(work, position);
    const mf_limits *limits = work->list->limits;
    mf_tensor *value = NULL;
    MF_TRY(mf_ends_with(given->value, ".npy")
               ? read_npy(given->value, given->beside, type, limits, &value, work->error)
               : read_literal(work->test->module->registry, given->value, type, limits, &value,
                              work->error));
    return put(work, position, value);
}

static mf_status bind_value(binding *work, const given_value *given) {
    mf_error *error = work->error;
    int position = work->next;
    mf_status status = given->path ? bind_archive(work, given) : bind_array(work, given);
    if (status == MF_OK)
        return MF_OK;
    mf_location where = given->where;
    if (where.line && error->location.line && strchr(given->value, ':'))
        where.column += (int)(given->value - given->text) + error->location.column - 1;
    if (given->name)
        return mf_fail(error, status, where, "in %s '%s': %s", work->list->key, given->name,
                       error->message);
    return mf_fail(error, status, where, "in %s %d: %s", work->list->key, position, error->message);
}

/* Whether it goes by name, or may. */
static bool goes_first(binding *work, const given_value *given) {
    if (given->name || !given->path || given->member)
        return given->name != NULL;
    mf_members members = {0};
    bool fits = given->safetensors;
    if (!fits && read_archive(work, given, &members) == MF_OK)
        MF_EACH (i, members)
            fits |= mf_find_value(names_of(work), NULL, members.items[i].name) != MF_NO_SUCH_VALUE;
    mf_members_free(&members);
    return fits;
}

/* From the notes, or else from the command line. */
static mf_status bind_all(binding *work, bool notes) {
    const mf_strings *texts = work->list->given;
    MF_ARRAY(given_value) later = {0};
    mf_status status = MF_OK;
    int count = notes ? work->test->notes.count : texts ? texts->count : 0;
    for (int i = 0; i < count && status == MF_OK; i++) {
        const mf_note *note = notes ? &work->test->notes.items[i] : NULL;
        if (note && (!mf_streq(note->key, work->list->key) ||
                     (status = mf_check_note(work->test, note, work->error)) != MF_OK))
            continue;
        given_value given = note ? take_apart(work, note->value, note->location)
                                 : take_apart(work, texts->items[i], MF_NOWHERE);
        if (goes_first(work, &given)) {
            status = bind_value(work, &given);
            free_given(&given);
        } else {
            mf_push(&later, given);
        }
    }
    MF_EACH (i, later) {
        status = status == MF_OK ? bind_value(work, &later.items[i]) : status;
        free_given(&later.items[i]);
    }
    free(later.items);
    return status;
}

static void free_binding(binding *work) {
    mf_tensors_free(&work->places);
    mf_arena_free(&work->names.arena);
}

static mf_status fill_from_notes(binding *work) {
    binding noted = {work->test, work->list, work->leaves, .error = work->error};
    mf_status status = bind_all(&noted, true);
    for (int i = 0; i < noted.places.count && status == MF_OK; i++)
        if (noted.places.items[i] && free_place(work, i) == i)
            status = put(work, i, mf_retain(noted.places.items[i]));
    work->by_name |= noted.by_name;
    free_binding(&noted);
    return status;
}

mf_status mf_read_values(const mf_case *test, const mf_value_list *list, mf_types types,
                         mf_tensors *values, mf_error *error) {
    binding work = {test, list, .error = error};
    mf_append_leaf_types(types, &work.leaves);
    mf_status status = bind_all(&work, false);
    if (status == MF_OK && !work.by_order && (!work.by_name || work.next < work.leaves.count))
        status = fill_from_notes(&work);
    if (status == MF_OK && work.by_name && work.next < work.leaves.count)
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "%s %d, '%s', is given no value", list->key,
                         work.next, names_of(&work)->shown[work.next]);
    for (int i = 0; i < work.next && status == MF_OK; i++)
        mf_push(values, mf_retain(work.places.items[i]));
    free_binding(&work);
    free(work.leaves.items);
    return status;
}
