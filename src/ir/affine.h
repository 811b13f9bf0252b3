/* Affine maps and integer sets, as trees. They live in an arena, never change once an attribute has
 * them, and are compared by structure. Nothing is simplified: that is for the compiler under test.
 */
#ifndef MF_IR_AFFINE_H
#define MF_IR_AFFINE_H

#include "base/memory.h"
#include "base/text.h"
#include "tensor/dims.h"

typedef enum {
    MF_AFFINE_NUMBER,
    MF_AFFINE_DIMENSION,
    MF_AFFINE_SYMBOL,
    MF_AFFINE_ADD,
    MF_AFFINE_MULTIPLY,
    MF_AFFINE_FLOORDIV,
    MF_AFFINE_CEILDIV,
    MF_AFFINE_MOD,
} mf_affine_kind;

/* Every walk of an expression recurses, so the parser refuses a deeper one. */
enum { MF_AFFINE_DEEPEST = 1000 };

typedef struct mf_affine {
    mf_affine_kind kind;
    int depth;
    int64_t nodes;
    int64_t number;                       /* or the position of a dimension or a symbol */
    const struct mf_affine *left, *right; /* NULL in a leaf */
} mf_affine;

typedef struct {
    int dimensions, symbols;
    MF_ARRAY(const mf_affine *) results;
    bool is_set;
    MF_ARRAY(bool) equalities; /* of a set: whether each result must be zero, or at least zero */
} mf_affine_map;

static inline int mf_affine_inputs(const mf_affine_map *map) {
    return map->dimensions + map->symbols;
}

const mf_affine *mf_affine_leaf(mf_arena *arena, mf_affine_kind kind, int64_t number);
/* As in MLIR, a number goes to the right of a sum or a product, and a - b is a + b * -1. */
const mf_affine *mf_affine_binary(mf_arena *arena, mf_affine_kind kind, const mf_affine *left,
                                  const mf_affine *right);
const mf_affine *mf_affine_times(mf_arena *arena, const mf_affine *expression, int64_t factor);
/* Each result is one of the dimensions or, for a negative entry, the number 0. */
mf_affine_map mf_projection(mf_arena *arena, int dimensions, mf_dims picked);
/* False unless each result is a dimension. */
bool mf_read_projection(const mf_affine_map *map, mf_dims *picked);
const mf_affine_map *mf_copy_affine(mf_arena *arena, const mf_affine_map *map);
bool mf_affine_equal(const mf_affine_map *a, const mf_affine_map *b);

typedef struct {
    const int64_t *dimensions, *symbols;
    bool overflows; /* some sum or product has wrapped */
    bool undefined; /* some divisor was not positive */
} mf_affine_point;

int64_t mf_affine_value(const mf_affine *expression, mf_affine_point *point);

/* Appends what stands for a dimension or a symbol. */
typedef void mf_affine_namer(mf_buffer *out, const mf_affine *input, const void *context);

void mf_append_expression(mf_buffer *out, const mf_affine *expression, mf_affine_namer *name,
                          const void *context);
/* "(d0)[s0] -> (d0 + s0)", or "(d0) : (d0 >= 0)". */
void mf_append_affine(mf_buffer *out, const mf_affine_map *map);

#endif
