/* Heap allocation, arenas, and the one growable array.
 *
 * Sizes that come from input are checked against mf_limits before they get here, so running out of
 * memory is the machine's fault and ends the process: no caller checks for NULL. */
#ifndef MF_BASE_MEMORY_H
#define MF_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define MF_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MF_MAX(a, b) ((a) > (b) ? (a) : (b))
#define MF_CLAMP(value, low, high) MF_MAX(low, MF_MIN(value, high))

enum { MF_EXIT_NO_MEMORY = 2 }; /* the status that it then exits with */

/* Release all of these with free(). */
void *mf_alloc(size_t count, size_t size); /* zeroed */
void *mf_resize(void *memory, size_t size);
char *mf_strdup(const char *text);

/* Memory that is released all at once. A zeroed mf_arena is empty and ready. */
typedef struct {
    struct mf_chunk *chunks;
    struct mf_cleanup *cleanups;
    char *next, *end;
} mf_arena;

void *mf_arena_alloc(mf_arena *arena, size_t size); /* zeroed */
void *mf_arena_copy(mf_arena *arena, const void *bytes, size_t size);
char *mf_arena_text(mf_arena *arena, const char *text, size_t length);
/* Has `release(object)` called when the arena is freed. */
void mf_arena_defer(mf_arena *arena, void (*release)(void *), void *object);
/* Both leave the arena empty and ready again. A reset keeps some memory for the next use. */
void mf_arena_reset(mf_arena *arena);
void mf_arena_free(mf_arena *arena);

#define MF_NEW(arena, type) ((type *)mf_arena_alloc(arena, sizeof(type)))

/* A zeroed array is empty. It lives either on the heap (mf_push, then free its items) or in one
 * arena (mf_push_in). */
#define MF_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }

void *mf_array_grow(mf_arena *arena, void *items, int *capacity, size_t item_size);

/* `item` must not refer to the array's count or storage. */
#define mf_push_in(arena, array, ...)                                                              \
    do {                                                                                           \
        if ((array)->count == (array)->capacity)                                                   \
            (array)->items = mf_array_grow(arena, (array)->items, &(array)->capacity,              \
                                           sizeof(__typeof__(*(array)->items)));                   \
        (array)->items[(array)->count] = (__VA_ARGS__);                                            \
        (array)->count++;                                                                          \
    } while (0)
#define mf_push(array, ...) mf_push_in(NULL, array, __VA_ARGS__)

/* Removes one item and keeps the order of the rest. */
#define mf_remove(array, index)                                                                    \
    do {                                                                                           \
        (array)->count--;                                                                          \
        for (int mf_at = (index); mf_at < (array)->count; mf_at++)                                 \
            (array)->items[mf_at] = (array)->items[mf_at + 1];                                     \
    } while (0)

#define MF_EACH(index, array) for (int(index) = 0; (index) < (array).count; (index)++)

/* Strings on the heap, owned by the array. */
typedef MF_ARRAY(char *) mf_strings;
void mf_strings_free(mf_strings *strings);

#endif
