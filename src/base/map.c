#include "base/map.h"

#define XXH_STATIC_LINKING_ONLY /* before 0.8, only this declares XXH3 */
#include <xxhash.h>

struct mf_map_entry {
    mf_span key;
    uint64_t hash;
    void *value;
};

uint64_t mf_hash(const void *bytes, size_t length, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, length, seed);
}

/* The entry that holds the key, or the free one where it belongs. */
static struct mf_map_entry *probe(const mf_map *map, mf_span key, uint64_t hash) {
    for (size_t i = hash;; i++) {
        struct mf_map_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key.start || (entry->hash == hash && entry->key.length == key.length &&
                                  memcmp(entry->key.start, key.start, key.length) == 0))
            return entry;
    }
}

static void grow(mf_arena *arena, mf_map *map) {
    mf_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 32;
    map->entries = mf_arena_alloc(arena, map->capacity * sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key.start)
            *probe(map, old.entries[i].key, old.entries[i].hash) = old.entries[i];
}

void *mf_map_get(const mf_map *map, mf_span key) {
    return map->count ? probe(map, key, mf_hash(key.start, key.length, 0))->value : NULL;
}

void **mf_map_slot(mf_arena *arena, mf_map *map, mf_span key) {
    if (4 * map->count >= 3 * map->capacity)
        grow(arena, map);
    uint64_t hash = mf_hash(key.start, key.length, 0);
    struct mf_map_entry *entry = probe(map, key, hash);
    if (!entry->key.start) {
        *entry = (struct mf_map_entry){key, hash, NULL};
        map->count++;
    }
    return &entry->value;
}
