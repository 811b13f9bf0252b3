/* The linalg dialect, on tensors and memrefs. Every op is a nest of loops round a region: at each
 * point, a map for each operand picks an element, and what the region yields replaces those of the
 * outputs. The rows differ only in where their maps come from, and in the region that custom syntax
 * implies. */
#ifndef MF_DIALECT_LINALG_LINALG_H
#define MF_DIALECT_LINALG_LINALG_H

#include "eval/interpreter.h"
#include "ir/segments.h"
#include "tensor/layout.h"
#include "text/syntax.h"

typedef struct {
    int inputs;                   /* the other operands are outputs */
    MF_ARRAY(mf_affine_map) maps; /* one for each operand */
} mf_linalg_nest;

typedef enum {
    MF_LINALG_COPY,       /* a */
    MF_LINALG_APPLY,      /* function(a, ...) */
    MF_LINALG_CAST_APPLY, /* the same, once each is cast to the output's type */
    MF_LINALG_ACCUMULATE, /* function(out, a) */
    MF_LINALG_CONTRACT,   /* out + a * b; or with zero points, out + (a - c) * (b - d) */
    MF_LINALG_RANDOM,
} mf_linalg_body;

/* A row's `data`. */
typedef struct {
    mf_status (*nest)(mf_inference *in, mf_linalg_nest *nest);
    /* A letter for each dimension of each operand, as in "mk,kn,mn". In the first operand, a
     * capital whose small letter the second has slides a window: H is H * stride + h * dilation. */
    const char *layout;
    mf_linalg_body body;
    const char *function; /* see body.c; NULL if the row's first attribute names it */
    const char *usual;    /* the function if that attribute is absent */
} mf_linalg_row;

extern const mf_attr_def mf_linalg_iterator_type, mf_linalg_type_fn, mf_linalg_unary_fn,
    mf_linalg_binary_fn, mf_linalg_elementwise_kind;

/* nest.c. */
mf_status mf_linalg_listed_nest(mf_inference *in, mf_linalg_nest *nest);
mf_status mf_linalg_layout_nest(mf_inference *in, mf_linalg_nest *nest);
mf_status mf_linalg_pointwise_nest(mf_inference *in, mf_linalg_nest *nest);
mf_status mf_linalg_reduce_nest(mf_inference *in, mf_linalg_nest *nest);
mf_status mf_linalg_broadcast_nest(mf_inference *in, mf_linalg_nest *nest);
mf_status mf_linalg_transpose_nest(mf_inference *in, mf_linalg_nest *nest);

/* structured.c. */
mf_status mf_linalg_infer(mf_inference *in);
mf_status mf_linalg_eval(mf_frame *frame, const mf_op *op);
mf_status mf_linalg_eval_index(mf_frame *frame, const mf_op *op);

/* kernels.c. Runs a nest on whole tensors, and sets `done`, unless it is of no form that allows it.
 * The outputs among `operands` are unshared, and are changed in place. */
mf_status mf_linalg_run_kernels(mf_frame *frame, const mf_op *op, const mf_linalg_nest *nest,
                                const mf_tensors *operands, mf_dims extents, bool *done);

/* body.c. Adds the ops that the op's row implies to a block that has its arguments. False if the op
 * names no known function. */
bool mf_linalg_fill_body(const mf_op *op, mf_block *block);
bool mf_linalg_has_implied_body(const mf_op *op);

/* syntax.c. The first four serve vector.contract too. */
void mf_set_iterator_types(mf_op *op, int loops, mf_dims parallel);
void mf_set_indexing_maps(mf_op *op, const mf_affine_map *maps, int count);
bool mf_linalg_parse_traits(mf_parser *parser, mf_op *op);
void mf_linalg_print_traits(mf_printer *printer, const mf_op *op);
/* Reads nothing, and adds the implied region. */
bool mf_linalg_parse_body(mf_parser *parser, mf_op *op);
/* Of a map or a reduce: the op that is all of the region, if the short form can stand for it. */
const mf_op *mf_linalg_payload(const mf_op *op);
/* For map, reduce, broadcast and transpose, whose result types are not written. */
bool mf_linalg_parse_primitive(mf_parser *parser, mf_op *op);
void mf_linalg_print_primitive(mf_printer *printer, const mf_op *op);

#endif
