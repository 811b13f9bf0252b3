#include "number/strings.h"

#include "base/map.h"

#include <pthread.h>

#define IN_TABLE (UINT64_C(1) << 63)
enum { LONGEST_SHORT = 7, LEAST_BETWEEN_SWEEPS = 1 << 22 };

typedef struct {
    uint64_t value;
    size_t length;
    bool wanted; /* since the last sweep */
    char bytes[];
} entry;

typedef struct mf_string_root {
    struct mf_string_root *next, **link;
    const uint64_t *values;
    int64_t count;
} root;

static struct {
    pthread_mutex_t lock;
    mf_arena arena;
    mf_map by_text, by_value;
    MF_ARRAY(entry *) entries;
    root *roots;
    size_t kept, added; /* bytes: at the last sweep, and since */
} table = {.lock = PTHREAD_MUTEX_INITIALIZER};

static entry *entry_of(uint64_t value) {
    return mf_map_get(&table.by_value, (mf_span){(const char *)&value, sizeof value});
}

static size_t list(entry *one) {
    *mf_map_slot(&table.arena, &table.by_text, (mf_span){one->bytes, one->length}) = one;
    *mf_map_slot(&table.arena, &table.by_value,
                 (mf_span){(const char *)&one->value, sizeof one->value}) = one;
    mf_push(&table.entries, one);
    return sizeof *one + one->length;
}

static void sweep(void) {
    table.kept = table.added = 0;
    for (const root *each = table.roots; each; each = each->next) {
        table.kept += (size_t)each->count * sizeof *each->values;
        for (int64_t i = 0; i < each->count; i++) {
            entry *held = each->values[i] & IN_TABLE ? entry_of(each->values[i]) : NULL;
            if (held)
                held->wanted = true;
        }
    }
    int count = table.entries.count;
    mf_arena_free(&table.arena);
    table.by_text = table.by_value = (mf_map){0};
    table.entries.count = 0;
    for (int i = 0; i < count; i++) {
        entry *one = table.entries.items[i];
        if (one->wanted) {
            one->wanted = false;
            table.kept += list(one);
        } else {
            free(one);
        }
    }
}

/* Its value is a hash, so that it is the same in every run unless two collide. */
static entry *add(mf_span text) {
    if (table.added > MF_MAX(table.kept, LEAST_BETWEEN_SWEEPS))
        sweep();
    entry *one = mf_alloc(1, sizeof *one + text.length);
    one->length = text.length;
    memcpy(one->bytes, text.start, text.length);
    for (uint64_t seed = 0; !one->value || entry_of(one->value); seed++)
        one->value = mf_hash(text.start, text.length, seed) | IN_TABLE;
    table.added += list(one);
    return one;
}

mf_scalar mf_string_value(mf_span text) {
    mf_scalar value = {0};
    if (!text.length)
        return value;
    if (text.length <= LONGEST_SHORT && text.start[text.length - 1]) {
        memcpy(&value.u, text.start, text.length);
        return value;
    }
    pthread_mutex_lock(&table.lock);
    entry *one = mf_map_get(&table.by_text, text);
    one = one ? one : add(text);
    one->wanted = true;
    value.u = one->value;
    pthread_mutex_unlock(&table.lock);
    return value;
}

mf_span mf_string_text(const uint64_t *value) {
    const entry *one = NULL;
    if (*value & IN_TABLE) {
        pthread_mutex_lock(&table.lock);
        one = entry_of(*value);
        pthread_mutex_unlock(&table.lock);
    }
    return one ? (mf_span){one->bytes, one->length}
               : (mf_span){(const char *)value,
                           *value ? sizeof *value - (size_t)__builtin_clzll(*value) / 8 : 0};
}

void mf_append_quoted(mf_buffer *out, mf_span text) {
    mf_append(out, "\"");
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.start[i];
        if (c == '\\')
            mf_append(out, "\\\\");
        else if (c < ' ' || c > '~' || c == '"')
            mf_appendf(out, "\\%02X", c);
        else
            mf_append_bytes(out, &c, 1);
    }
    mf_append(out, "\"");
}

root *mf_hold_strings(const uint64_t *values, int64_t count) {
    root *added = mf_alloc(1, sizeof *added);
    pthread_mutex_lock(&table.lock);
    *added = (root){table.roots, &table.roots, values, count};
    if (table.roots)
        table.roots->link = &added->next;
    table.roots = added;
    pthread_mutex_unlock(&table.lock);
    return added;
}

void mf_drop_strings(root *dropped) {
    pthread_mutex_lock(&table.lock);
    *dropped->link = dropped->next;
    if (dropped->next)
        dropped->next->link = dropped->link;
    pthread_mutex_unlock(&table.lock);
    free(dropped);
}
