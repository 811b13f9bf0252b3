/* What the dialects of frameworks' graphs share, such as tf and onnx: shapes that broadcast, come
 * as operands or are dynamic, and axes that may count from the end. */
#ifndef MF_IR_FRAMEWORK_H
#define MF_IR_FRAMEWORK_H

#include "ir/signature.h"

enum { MF_REALS = MF_INTS | MF_FLOATS };

mf_status mf_broadcast_shapes(mf_inference *in, mf_dims a, mf_dims b, mf_dims *shape);
/* The integers in a shape operand of rank `most_rank` or less; MF_DYNAMIC where unknown. If not
 * even their number is known, gives a count of -1. */
mf_status mf_read_ints(mf_inference *in, int operand, int most_rank, mf_dims *values);
/* A shape operand with one integer, or MF_DYNAMIC. */
mf_status mf_read_int(mf_inference *in, int operand, int64_t *value);
/* Checks an axis that may count from the end, and makes it count from the start. */
mf_status mf_check_axis(mf_inference *in, int64_t *axis, int rank);
bool mf_are_known(mf_dims values);

#define MF_REQUIRE_RANK(in, operand, least, most)                                                  \
    MF_REQUIRE(in, mf_in(in, operand)->rank >= (least) && mf_in(in, operand)->rank <= (most),      \
               "operand %d cannot have the rank %d", operand, mf_in(in, operand)->rank)
#define MF_REQUIRE_ROOM(in, rank)                                                                  \
    MF_REQUIRE(in, (rank) <= MF_MAX_RANK, "would have more than %d dimensions", MF_MAX_RANK)

/* Arithmetic on sizes that may be dynamic. */
static inline int64_t mf_dynamic_add(int64_t a, int64_t b) {
    return a == MF_DYNAMIC || b == MF_DYNAMIC ? MF_DYNAMIC : mf_size_add(a, b);
}

static inline int64_t mf_dynamic_multiply(int64_t a, int64_t b) {
    return a == MF_DYNAMIC || b == MF_DYNAMIC ? MF_DYNAMIC : mf_size_multiply(a, b);
}

int64_t mf_element_count(mf_dims shape);

/* Attributes of f32 and of text. */
double mf_float_of(const mf_op *op, const char *name, double fallback);
void mf_set_float(mf_op *op, const char *name, double value);
void mf_set_text(mf_op *op, const char *name, const char *text);
/* "" if the op has no such string. */
const char *mf_text_of(const mf_op *op, const char *name);

#endif
