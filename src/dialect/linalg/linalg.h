/* The linalg dialect, on tensors. Every op is a nest of loops round a region: at each point, a map
 * for each operand picks an element, and what the region yields replaces those of the outputs. The
 * rows differ only in where their maps come from, and in the region that custom syntax implies. */
#ifndef MF_DIALECT_LINALG_LINALG_H
#define MF_DIALECT_LINALG_LINALG_H

#include "dialect/affine/map.h"
#include "eval/interpreter.h"
#include "ir/segments.h"
#include "text/syntax.h"

typedef struct {
    int inputs;                   /* the other operands are outputs */
    MF_ARRAY(mf_affine_map) maps; /* one for each operand */
} mf_linalg_nest;

typedef enum {
    MF_LINALG_COPY,       /* a */
    MF_LINALG_APPLY,      /* op(a, ...) */
    MF_LINALG_ACCUMULATE, /* op(out, a) */
    MF_LINALG_CONTRACT,   /* out + a * b */
} mf_linalg_body;

/* A row's `data`. */
typedef struct {
    mf_status (*nest)(mf_inference *in, mf_linalg_nest *nest);
    /* A letter for each dimension of each operand, as in "mk,kn,mn". In the first operand, a
     * capital whose small letter the second has slides a window: H is H * stride + h * dilation. */
    const char *layout;
    mf_linalg_body body;
    const char *on_floats, *on_integers; /* the body's op */
} mf_linalg_row;

extern const mf_attr_def mf_linalg_iterator_type, mf_linalg_type_fn;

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

/* syntax.c. */
bool mf_linalg_parse_generic(mf_parser *parser, mf_op *op);
bool mf_linalg_parse_named(mf_parser *parser, mf_op *op);
/* For map, reduce, broadcast and transpose, whose result types are not written. */
bool mf_linalg_parse_primitive(mf_parser *parser, mf_op *op);

#endif
