/* What the rows of the onnx dialect share.
 *
 * A row's `operands` are those that it requires, and its signature (ir/signature.h) has the
 * optional ones too. A result's type there may be several, as in "dtype|T|=f32": the first that the
 * op has counts, and a name may be that of an attribute with a data type or a tensor. A row whose
 * signature cannot say has none, and its `infer` must then take unranked operands. `computes` is
 * ONNX's constraint on T. A row of MF_MANY results has as many as its node lists. */
#ifndef MF_DIALECT_ONNX_ROW_H
#define MF_DIALECT_ONNX_ROW_H

#include "dialect/onnx/onnx.h"
#include "eval/composite.h"
#include "ir/framework.h"

mf_status mf_onnx_eval(mf_frame *frame, const mf_op *op);
mf_status mf_onnx_verify(mf_inference *in);

/* A row's name, its counts and its traits, and then its fields from `signature` on. */
#define MF_ONNX_OP(name, operands_, results_, traits_, ...)                                        \
    name, .operands = (operands_), .results = (results_), .traits = (traits_),                     \
          .eval = mf_onnx_eval, .signature = __VA_ARGS__
#define MF_ONNX_MADE_BY(function, weight_) .generate = (function), .weight = (weight_)
/* The first opset that has the op, if that is after 7. */
#define MF_ONNX_SINCE(opset)                                                                       \
    .data = &(const int) {                                                                         \
        opset                                                                                      \
    }
/* Optional attributes. */
/* clang-format off */
#define MF_ONNX_INT(name, fallback) {name, MF_AS_INT, MF_OPTIONAL, NULL, fallback}
#define MF_ONNX_INTS(name) {name, MF_AS_DIMS, MF_OPTIONAL}
#define MF_ONNX_FLOAT(name) {name, MF_AS_FLOAT, MF_OPTIONAL}
#define MF_ONNX_TEXT(name) {name, MF_AS_STRING, MF_OPTIONAL}
#define MF_ONNX_ANY(name) {name, MF_AS_ANY, MF_OPTIONAL}
/* clang-format on */

static inline int mf_onnx_since(const mf_op_def *def) {
    return def->data ? *(const int *)def->data : 1;
}

/* Whether an optional input is there. */
static inline bool mf_onnx_has(const mf_op *op, int operand) {
    return operand < op->operands.count && mf_is_tensor(mf_operand_type(op, operand));
}

/* The place among `words` of a string attribute: 0 if it is absent, and -1 if it is none of them.
 */
int mf_onnx_choice(const mf_op *op, const char *name, const char *const *words);

/* For `infer`. */
/* Gives the next result this shape and the elements that the signature says, unless the op has no
 * more results. A count of -1 means that not even the rank is known. */
mf_status mf_onnx_give(mf_inference *in, mf_dims shape);
#define MF_ONNX_UNRANKED ((mf_dims){.count = -1})
/* Gives each result that is left a rank, which may be -1, and no more. */
mf_status mf_onnx_give_rank(mf_inference *in, int rank);
mf_status mf_onnx_infer_like_first(mf_inference *in);
mf_status mf_onnx_infer_broadcast(mf_inference *in); /* of all the operands */
/* Integers that older opsets have as the attribute `name`, and newer ones as a shape operand. As
 * for mf_read_ints; there are none if the op has neither. */
mf_status mf_onnx_read_ints(mf_inference *in, const char *name, int operand, mf_dims *values);
/* Checks axes that may count from the end, and makes them count from the start. */
mf_status mf_onnx_check_axes(mf_inference *in, mf_dims *axes, int rank);
/* The same for the attribute "axis", and operand 0. */
mf_status mf_onnx_read_axis(mf_inference *in, int *axis);
/* An operand has this shape, or one that broadcasts to it, unless it is left out. */
mf_status mf_onnx_require_shape(mf_inference *in, int operand, mf_dims shape);
mf_status mf_onnx_require_spreads(mf_inference *in, int operand, mf_dims shape);
mf_status mf_onnx_require_single(mf_inference *in, int operand); /* it has one element */
#define MF_ONNX_REQUIRE_CHOICE(in, name, words)                                                    \
    MF_REQUIRE(in, mf_onnx_choice((in)->op, name, words) >= 0, "cannot have the %s \"%s\"", name,  \
               mf_text_of((in)->op, name))

/* For `compute`, which may give more results than the op has. */
/* NULL if the input is left out. */
static inline mf_term mf_onnx_optional(const mf_step *s, int operand) {
    return mf_onnx_has(s->op, operand) ? mf_arg(s, operand) : NULL;
}

/* The attribute "axis", counted from the start of operand 0. */
static inline int mf_onnx_axis(const mf_step *s) {
    return mf_wrap_axis(mf_int_of(s->op, "axis"), mf_arg(s, 0)->shape.count);
}

extern const mf_op_def mf_onnx_control_ops[], mf_onnx_elementwise_ops[], mf_onnx_shape_ops[],
    mf_onnx_source_ops[];

#endif
