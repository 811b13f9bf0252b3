/* Hashing, and a hash table from byte strings to pointers. The table lives in an arena and borrows
 * its keys, which must outlive it. A zeroed mf_map is empty. */
#ifndef MF_BASE_MAP_H
#define MF_BASE_MAP_H

#include "base/memory.h"
#include "base/text.h"

/* Stable across machines and releases, so it may name files. */
uint64_t mf_hash(const void *bytes, size_t length, uint64_t seed);

static inline uint64_t mf_hash_text(const char *text, uint64_t seed) {
    return mf_hash(text, strlen(text), seed);
}

static inline uint64_t mf_hash_number(uint64_t number, uint64_t seed) {
    return mf_hash(&number, sizeof number, seed);
}

typedef struct {
    struct mf_map_entry *entries;
    size_t count, capacity;
} mf_map;

/* NULL if the key is absent. */
void *mf_map_get(const mf_map *map, mf_span key);
/* Where the key's value is kept, NULL at first; valid until the next key is added. */
void **mf_map_slot(mf_arena *arena, mf_map *map, mf_span key);

#endif
