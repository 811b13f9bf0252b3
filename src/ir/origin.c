#include "ir/origin.h"

#include "ir/attr.h"
#include "ir/node_name.h"

#include <ctype.h>

/* Names would otherwise double with each level of calls. */
enum { LONGEST_JOINED_NAME = 500, LONGEST_SHOWN = 200 };

static const char *copy_text(mf_arena *arena, const char *text) {
    return text ? mf_arena_text(arena, text, strlen(text)) : NULL;
}

const mf_origin *mf_copy_origin(mf_arena *arena, const mf_origin *origin) {
    if (!origin)
        return NULL;
    mf_origin copy = {copy_text(arena, origin->name), copy_text(arena, origin->file), origin->line};
    return mf_arena_copy(arena, &copy, sizeof copy);
}

static bool is_users(const char *file) {
    return file && !strstr(file, "site-packages/") && !strstr(file, "dist-packages/");
}

static const char *name_under(mf_arena *arena, const char *op, const char *call) {
    const char *slash = call ? strrchr(call, '/') : NULL;
    if (!op || !slash)
        return op ? op : call;
    size_t layer = (size_t)(slash + 1 - call), length = layer + strlen(op);
    if (!strncmp(op, call, layer) || length > LONGEST_JOINED_NAME)
        return op;
    char *name = mf_arena_alloc(arena, length + 1);
    memcpy(name, call, layer);
    memcpy(name + layer, op, length - layer + 1);
    return name;
}

mf_origin mf_origin_under(mf_arena *arena, mf_origin op, mf_origin call) {
    mf_origin joined = is_users(op.file) || (op.file && !is_users(call.file)) ? op : call;
    joined.name = name_under(arena, op.name, call.name);
    return joined;
}

/* JAX adds scopes of its own: "jit(relu)", "jvp()", and an einsum's "ij,jk->ik". */
static bool is_layer(mf_span scope) {
    for (const char *const *mark = MF_WORDS("jit(", "()", "->"); *mark; mark++)
        if (memmem(scope.start, scope.length, *mark, strlen(*mark)))
            return false;
    return scope.length > 0;
}

/* The last part of a path names the op itself. */
static void append_layer(mf_buffer *out, const char *name, const char *separator) {
    const char *slash = strrchr(name, '/');
    mf_span rest = {name, MF_MIN(slash ? (size_t)(slash - name) : strlen(name), LONGEST_SHOWN)};
    while (rest.length) {
        mf_span scope = mf_split(&rest, '/');
        if (is_layer(scope)) {
            mf_appendf(out, "%s%.*s", separator, MF_SPAN_ARGS(scope));
            separator = "/";
        }
    }
}

void mf_append_origin(mf_buffer *out, const mf_origin *origin) {
    mf_buffer text = {0};
    if (origin && origin->file) {
        const char *slash = strrchr(origin->file, '/');
        mf_appendf(&text, "%.*s:%d", LONGEST_SHOWN, slash ? slash + 1 : origin->file, origin->line);
    }
    mf_span node = mf_node_name(origin);
    if (mf_output_name(origin))
        mf_appendf(&text, "%s%.*s", node.length ? "node " : "output ",
                   LONGEST_SHOWN < node.length || !node.length ? LONGEST_SHOWN : (int)node.length,
                   node.length ? node.start : mf_output_name(origin));
    else if (origin && origin->name)
        append_layer(&text, origin->name, text.length ? ", " : "");
    for (size_t i = 0; i < text.length; i++)
        if (iscntrl((unsigned char)text.bytes[i]))
            text.bytes[i] = '?';
    if (text.length)
        mf_appendf(out, " (%s)", text.bytes);
    mf_buffer_free(&text);
}
