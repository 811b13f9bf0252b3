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
/* Optional attributes. */
/* clang-format off */
#define MF_ONNX_INT(name, fallback) {name, MF_AS_INT, MF_OPTIONAL, NULL, fallback}
#define MF_ONNX_INTS(name) {name, MF_AS_DIMS, MF_OPTIONAL}
#define MF_ONNX_FLOAT(name) {name, MF_AS_FLOAT, MF_OPTIONAL}
#define MF_ONNX_TEXT(name) {name, MF_AS_STRING, MF_OPTIONAL}
#define MF_ONNX_ANY(name) {name, MF_AS_ANY, MF_OPTIONAL}
/* clang-format on */

/* The first opset that has an op, and those from which its T may be an integer, an integer of 8 or
 * 16 bits, and a boolean. Each is 0 if that has been so since opset 7. */
typedef struct {
    int since, ints, narrow, bools;
} mf_onnx_history;

enum { MF_ONNX_NEVER = INT32_MAX };
#define MF_ONNX_SINCE(...)                                                                         \
    .data = &(const mf_onnx_history) {                                                             \
        __VA_ARGS__                                                                                \
    }

static inline mf_onnx_history mf_onnx_history_of(const mf_op_def *def) {
    return def->data ? *(const mf_onnx_history *)def->data : (mf_onnx_history){0};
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

/* The attribute "stash_type": what a normalisation computes in. */
mf_element mf_onnx_stash(const mf_op *op);
/* Floats narrower than f32 as f32, and anything else as it is. NULL stays NULL. */
mf_term mf_onnx_widened(mf_step *s, mf_term x);
/* The slabs of `x` at these places along an axis, which are all in range. */
mf_term mf_onnx_slabs(mf_step *s, mf_term x, int axis, const int64_t *places, int64_t count);
/* `count` slabs from `first`. */
mf_term mf_onnx_part(mf_step *s, mf_term x, int axis, int64_t first, int64_t count);
mf_term mf_onnx_joined(mf_step *s, mf_term first, mf_term second, int axis);
/* Frees the temporaries from `first` on, but for `count` that a loop carries round. */
void mf_onnx_keep_only(mf_step *s, int first, const mf_term *carried, int count);
/* `formula` of one or two operands. An integer is open where the same formula over the reals leaves
 * its type's range, or with `by_size` where it does so on the operands' absolute values. */
mf_term mf_onnx_unless_overflow(mf_step *s, mf_term (*formula)(mf_step *, mf_term, mf_term),
                                mf_term x, mf_term y, bool by_size);

/* Each X(NAME) is a table mf_onnx_NAME_ops. */
/* clang-format off */
#define MF_ONNX_TABLES(X) \
    X(source) X(shape) X(join) X(pad) X(gather) X(scatter) X(pack) \
    X(elementwise) X(cast) X(reduction) X(order) X(product) X(signal) \
    X(activation) X(convolution) X(pooling) X(normalization) X(resize) X(sample) X(boxes) X(ngram) \
    X(attention) X(linear_attention) X(recurrent) X(loss) \
    X(control) \
    X(quantize) X(integer) X(fused) X(transformer)
/* clang-format on */
#define MF_ONNX_DECLARE_TABLE(name) extern const mf_op_def mf_onnx_##name##_ops[];
MF_ONNX_TABLES(MF_ONNX_DECLARE_TABLE)

#endif
