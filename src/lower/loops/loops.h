/* StableHLO to loops: what the files of that step share.
 *
 * Inside the lowering every integer is signless and a tensor of rank 0 is a scalar; the original op
 * still says which integers were unsigned. A row is never asked for a result without elements. */
#ifndef MF_LOWER_LOOPS_LOOPS_H
#define MF_LOWER_LOOPS_LOOPS_H

#include "compute/window.h"
#include "lower/builder.h"
#include "lower/lower.h"

typedef struct mf_loops mf_loops;

/* One op that is being lowered. */
typedef struct {
    mf_builder *b;
    mf_loops *step;
    const mf_op *op;
    const struct mf_loop_row *row;
    mf_value **in;       /* its operands, lowered */
    mf_types types;      /* of its results, lowered */
    const mf_type *type; /* the first of them */
} mf_lowering;

typedef struct mf_loop_row {
    const char *name;
    mf_value *(*one)(const mf_lowering *at); /* for an op with one result */
    mf_values (*many)(const mf_lowering *at);
    const char *ops[3]; /* for rows that share a function: on signed, unsigned and float operands */
    int64_t (*trips)(const mf_op *op); /* NULL if it visits each element about once */
    const char *alias;                 /* another op that is a special case of it, or NULL */
} mf_loop_row;

extern const mf_loop_row mf_elementwise_rows[], mf_layout_rows[], mf_indexing_rows[],
    mf_reduction_rows[], mf_contraction_rows[], mf_control_rows[];

/* Lowers a region of the op in line, on `arguments`, and returns what it yields. */
mf_values mf_lower_region(const mf_lowering *at, int region, mf_values arguments);
/* The same on two lists, one after the other. */
mf_values mf_lower_combiner(const mf_lowering *at, int region, mf_values left, mf_values right);

/* The element types are the original ones, which have a sign. */
mf_value *mf_lower_convert(mf_builder *b, mf_value *x, mf_element from, mf_element to);
/* `count` operands from `first`, converted to the element types of the op's results. */
mf_values mf_promote_operands(const mf_lowering *at, int first, int count);
mf_values mf_extract_all(mf_builder *b, mf_values tensors, const mf_index *index);
/* Clamps an index into a dimension, and makes `*inside`, which may be NULL, false if it moved. */
mf_value *mf_lower_bounded(mf_builder *b, mf_value *index, int64_t size, mf_value **inside);
/* As mf_pad. */
mf_value *mf_lower_pad(mf_builder *b, mf_value *x, mf_value *filler, mf_dims low, mf_dims interior,
                       mf_dims shape);
/* Pads and dilates the given dimensions, so that every window lies inside the result. */
mf_value *mf_lower_window_padding(mf_builder *b, mf_value *x, mf_value *filler,
                                  const mf_sliding *sliding, mf_dims dimensions);
/* Where, in that result, the element `within` of the window at `position` lies. */
mf_index mf_lower_window_index(mf_builder *b, const mf_sliding *sliding, const mf_index *position,
                               const mf_index *within);

static inline mf_element mf_signless(mf_element element) {
    return element.kind == MF_KIND_SIGNED || element.kind == MF_KIND_UNSIGNED ? MF_INT(element.bits)
                                                                              : element;
}

static inline mf_element mf_original_element(const mf_lowering *at, int operand) {
    return mf_operand_type(at->op, operand)->element;
}

static inline mf_dims mf_lowered_shape(const mf_lowering *at, int operand) {
    return mf_shape_of(at->in[operand]->type);
}

static inline int64_t mf_count_of(const mf_type *type) {
    return mf_dims_product(mf_shape_of(type));
}

#endif
