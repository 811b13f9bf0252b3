#include "base/memory.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 8, FIRST_CHUNK = 16 << 10, LARGEST_CHUNK = 1 << 20 };

struct mf_chunk {
    struct mf_chunk *next;
    size_t size;
};

struct mf_cleanup {
    struct mf_cleanup *next;
    void (*release)(void *);
    void *object;
};

static void *must_exist(void *memory) {
    if (!memory) {
        fputs(
            "misfold: error: there is not enough memory; give it more, or lower --limit memory or "
            "--limit file-size\n",
            stderr);
        exit(MF_EXIT_NO_MEMORY);
    }
    return memory;
}

void *mf_alloc(size_t count, size_t size) {
    return must_exist(calloc(MF_MAX(count, 1), MF_MAX(size, 1)));
}

void *mf_resize(void *memory, size_t size) {
    enum { PAGE = 1 << 12, HUGE_PAGES_FROM = 1 << 22 };
    char *resized = must_exist(memory ? realloc(memory, MF_MAX(size, 1)) : malloc(MF_MAX(size, 1)));
    /* The faults of small pages cost more than most kernels that fill them. */
    if (!memory && size >= HUGE_PAGES_FROM)
        madvise(resized - (uintptr_t)resized % PAGE, size, MADV_HUGEPAGE);
    return resized;
}

char *mf_strdup(const char *text) {
    return must_exist(strdup(text));
}

static void *reserve(mf_arena *arena, size_t size) {
    size = (size + ALIGNMENT) & ~(size_t)(ALIGNMENT - 1);
    if (!arena->next || size > (size_t)(arena->end - arena->next)) {
        size_t usual = arena->chunks ? MF_MIN(2 * arena->chunks->size, LARGEST_CHUNK) : FIRST_CHUNK;
        size_t room = MF_MAX(size, usual);
        struct mf_chunk *chunk = mf_resize(NULL, sizeof *chunk + room);
        *chunk = (struct mf_chunk){arena->chunks, room};
        arena->chunks = chunk;
        arena->next = (char *)(chunk + 1);
        arena->end = arena->next + room;
    }
    arena->next += size;
    return arena->next - size;
}

void *mf_arena_alloc(mf_arena *arena, size_t size) {
    return memset(reserve(arena, size), 0, size);
}

void *mf_arena_copy(mf_arena *arena, const void *bytes, size_t size) {
    void *copy = reserve(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *mf_arena_text(mf_arena *arena, const char *text, size_t length) {
    char *copy = reserve(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void mf_arena_defer(mf_arena *arena, void (*release)(void *), void *object) {
    struct mf_cleanup cleanup = {arena->cleanups, release, object};
    arena->cleanups = mf_arena_copy(arena, &cleanup, sizeof cleanup);
}

void mf_arena_reset(mf_arena *arena) {
    for (; arena->cleanups; arena->cleanups = arena->cleanups->next)
        arena->cleanups->release(arena->cleanups->object);
    struct mf_chunk *kept = arena->chunks;
    while (kept && kept->next) {
        struct mf_chunk *older = kept->next;
        kept->next = older->next;
        free(older);
    }
    arena->next = kept ? (char *)(kept + 1) : NULL;
}

void mf_arena_free(mf_arena *arena) {
    mf_arena_reset(arena);
    free(arena->chunks);
    *arena = (mf_arena){0};
}

void *mf_array_grow(mf_arena *arena, void *items, int *capacity, size_t item_size) {
    size_t used = (size_t)*capacity * item_size;
    *capacity = *capacity ? 2 * *capacity : arena ? 2 : 8;
    if (!arena)
        return mf_resize(items, (size_t)*capacity * item_size);
    void *grown = reserve(arena, (size_t)*capacity * item_size);
    return used ? memcpy(grown, items, used) : grown;
}

void mf_strings_free(mf_strings *strings) {
    MF_EACH (i, *strings)
        free(strings->items[i]);
    free(strings->items);
    *strings = (mf_strings){0};
}
