/* Affine maps and sets. The IR keeps them as text; these read that into an arena and evaluate it.
 */
#ifndef MF_DIALECT_AFFINE_MAP_H
#define MF_DIALECT_AFFINE_MAP_H

#include "ir/infer.h"

typedef enum {
    MF_AFFINE_NUMBER,
    MF_AFFINE_INPUT, /* the dimensions, then the symbols */
    MF_AFFINE_ADD,
    MF_AFFINE_MULTIPLY,
    MF_AFFINE_FLOORDIV,
    MF_AFFINE_CEILDIV,
    MF_AFFINE_MOD,
} mf_affine_kind;

typedef struct {
    mf_affine_kind kind;
    int64_t left, right; /* earlier nodes; or in `left`, a number or an input's position */
    int64_t value;       /* from the last evaluation */
} mf_affine_node;

typedef struct {
    int dimensions, symbols;
    MF_ARRAY(mf_affine_node) nodes;
    MF_ARRAY(int) results;
    MF_ARRAY(bool) equalities; /* of a set: whether each result must be zero, or at least zero */
    /* Of one that was read: each result as it is written, and each name's position, as an int. */
    MF_ARRAY(mf_span) texts;
    mf_map positions;
} mf_affine_map;

static inline int mf_affine_inputs(const mf_affine_map *map) {
    return map->dimensions + map->symbols;
}

/* `attr`, which may be NULL, must start with `keyword`: "affine_map" or "affine_set". */
mf_status mf_read_affine(mf_inference *in, const mf_attr *attr, const char *keyword,
                         mf_affine_map *map);
/* Returns the new node. */
int mf_affine_add(mf_arena *arena, mf_affine_map *map, mf_affine_kind kind, int64_t left,
                  int64_t right);

/* Arithmetic wraps, and then sets `overflows`. False if a divisor is not positive. */
bool mf_affine_evaluate(mf_affine_map *map, const int64_t *inputs, bool *overflows);

static inline const mf_affine_node *mf_affine_result(const mf_affine_map *map, int index) {
    return &map->nodes.items[map->results.items[index]];
}

#endif
