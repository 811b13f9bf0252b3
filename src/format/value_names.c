#include "format/value_names.h"

#include "ir/function.h"

#include <ctype.h>

typedef struct {
    int position, lacking;
} meaning;

static void append_path(mf_buffer *path, mf_span name) {
    if (name.length > 2 && !memcmp(name.start + name.length - 2, ":0", 2))
        name.length -= 2;
    bool begins_part = true;
    for (size_t i = 0; i < name.length; i++) {
        if (strchr("[]'\"./%", name.start[i])) {
            begins_part = true;
            continue;
        }
        mf_append(path, begins_part && path->length ? "." : "");
        mf_append_bytes(path, name.start + i, 1);
        begins_part = false;
    }
}

static void add_path(mf_value_names *names, const char *path, meaning added) {
    void **slot = mf_map_slot(&names->arena, &names->paths, mf_span_of(path));
    meaning *known = *slot;
    if (!known || added.lacking < known->lacking)
        *slot = mf_arena_copy(&names->arena, &added, sizeof added);
    else if (added.lacking == known->lacking && added.position != known->position)
        known->position = MF_SEVERAL_VALUES;
}

/* JAX and misfold_jax say args[0] for an argument that has no name. */
static const char *past_holder(const char *path) {
    if (mf_starts_with(path, "args.") && isdigit((unsigned char)path[strlen("args.")]))
        path += strlen("args.");
    const char *dot = strchr(path, '.');
    return dot ? dot + 1 : NULL;
}

static void add_name(mf_value_names *names, int position, mf_span name, int lacking) {
    if (position >= names->count || !name.length)
        return;
    if (!names->shown[position])
        names->shown[position] = mf_arena_text(&names->arena, name.start, name.length);
    mf_buffer text = {0};
    append_path(&text, name);
    const char *path = mf_arena_text(&names->arena, mf_buffer_text(&text), text.length),
               *rest = past_holder(path);
    mf_buffer_free(&text);
    add_path(names, path, (meaning){position, lacking});
    if (rest)
        add_path(names, rest, (meaning){position, lacking + 1});
    if (rest && mf_starts_with(rest, "params."))
        add_path(names, rest + strlen("params."), (meaning){position, lacking + 2});
}

static mf_span text_in(const mf_attr *dictionary, const char *key) {
    const mf_attr *attr = dictionary && dictionary->kind == MF_ATTR_DICTIONARY
                              ? mf_find_attr(dictionary->fields, key)
                              : NULL;
    return attr && attr->kind == MF_ATTR_STRING ? attr->text : mf_span_of("");
}

static void add_origin(mf_value_names *names, int position, const mf_value *argument) {
    if (argument->origin && argument->origin->name)
        add_name(names, position, mf_span_of(argument->origin->name), 0);
}

/* jax.export leaves the names on the function that @main wraps. */
static void add_argument(mf_value_names *names, int position, const mf_value *argument) {
    MF_EACH_USE (use, argument) {
        const mf_op *call = use->user,
                    *callee = call->kind == call->module->registry->call ? mf_callee(call) : NULL;
        if (callee && mf_has_body(callee) &&
            mf_streq(mf_symbol_name(callee), "_wrapped_jax_export_main"))
            MF_EACH (i, call->operands)
                if (call->operands.items[i] == use)
                    add_origin(names, position, mf_body(callee, 0)->arguments.items[i]);
    }
    add_origin(names, position, argument);
}

static void add_from_module(mf_value_names *names, const mf_op *entry, bool inputs) {
    const mf_attr *attrs = mf_attr_of(entry, inputs ? "arg_attrs" : "res_attrs");
    mf_span ends = text_in(mf_attr_of(entry, "tf.entry_function"), inputs ? "inputs" : "outputs");
    for (int i = 0; i < names->count; i++) {
        add_name(names, i, mf_trim(mf_split(&ends, ',')), 0);
        for (const char *const *key =
                 MF_WORDS("jax.arg_info", "jax.result_info", "jax.global_constant", "onnx.name");
             attrs && *key; key++)
            add_name(names, i, text_in(attrs->items.items[i], *key), 0);
        if (inputs && mf_has_body(entry))
            add_argument(names, i, mf_body(entry, 0)->arguments.items[i]);
    }
}

static bool is_flat(mf_types types, int count) {
    MF_EACH (i, types)
        if (types.items[i]->kind == MF_TYPE_TUPLE)
            return false;
    return types.count == count;
}

mf_value_names mf_name_values(const mf_case *test, bool inputs, int count) {
    mf_value_names names = {.count = count};
    names.shown = mf_arena_alloc(&names.arena, (size_t)(count + 1) * sizeof *names.shown);
    const char *stem = inputs ? "in" : "out";
    MF_EACH (i, test->notes) {
        const mf_note *note = &test->notes.items[i];
        const char *digits = mf_starts_with(note->key, stem) ? note->key + strlen(stem) : "";
        char *end;
        long position = strtol(digits, &end, 10);
        if (isdigit((unsigned char)*digits) && !*end && position < count)
            add_name(&names, (int)position, mf_span_of(note->value), 0);
    }
    const mf_type *signature = test->entry ? mf_signature(test->entry) : NULL;
    if (signature && is_flat(inputs ? signature->inputs : signature->results, count))
        add_from_module(&names, test->entry, inputs);
    for (int i = 0; i < 2 * count; i++) {
        char *name = mf_format("%s%d", i % 2 ? stem : inputs ? "arg" : "result", i / 2);
        add_name(&names, i / 2, mf_span_of(name), 1);
        free(name);
    }
    return names;
}

int mf_find_value(const mf_value_names *names, const char *holder, const char *name) {
    mf_buffer path = {0};
    append_path(&path, mf_span_of(holder ? holder : ""));
    append_path(&path, mf_span_of(name));
    const meaning *found = mf_map_get(&names->paths, mf_buffer_span(&path));
    mf_buffer_free(&path);
    return found ? found->position : MF_NO_SUCH_VALUE;
}
