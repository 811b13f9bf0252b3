/* What the rows of the tosa dialect share.
 *
 * Between LLVM 19 and 21 most of its attributes became operands. An op stays in the form that it
 * was read in, and a row reads a parameter from wherever the op has it: see forms.c. What breaks a
 * REQUIRE of the specification, or an ERROR_IF that MLIR may not check, makes the run undefined. */
#ifndef MF_DIALECT_TOSA_TOSA_H
#define MF_DIALECT_TOSA_TOSA_H

#include "eval/composite.h"
#include "text/syntax.h"

/* The first release that has the operands of TOSA 1.0. */
enum { MF_TOSA_1 = 21 };

static inline int mf_tosa_release(const mf_module *module) {
    return module->llvm ? module->llvm : INT32_MAX;
}

extern const mf_op_def mf_tosa_shape_ops[], mf_tosa_elementwise_ops[], mf_tosa_conversion_ops[],
    mf_tosa_layout_ops[], mf_tosa_gather_ops[], mf_tosa_reduction_ops[], mf_tosa_product_ops[],
    mf_tosa_pool_ops[], mf_tosa_resize_ops[], mf_tosa_fft_ops[], mf_tosa_control_ops[];

/* dialect.c */
extern const mf_type_def mf_tosa_shape;
const mf_type *mf_tosa_shape_type(mf_arena *arena, int length);
bool mf_tosa_parse_attrs(mf_parser *parser, mf_op *op);

#define MF_TOSA_SYNTAX .syntax = "%* @ :function", .parse = mf_tosa_parse_attrs
#define MF_TOSA_OP(name, operands_, classes, infer_, compute_)                                     \
    name, .operands = (operands_), .results = 1, .takes = (classes) | MF_QUANTIZED,                \
          MF_TOSA_SYNTAX, .infer = (infer_), MF_COMPOSITE(compute_)
#define MF_TOSA_NUMBERS (MF_INTS | MF_FLOATS)
#define MF_TOSA_ANY (MF_BITS | MF_FLOATS)
#define MF_TOSA_QUANTIZATION                                                                       \
    { "quantization_info", MF_AS_ANY, MF_OPTIONAL }
#define MF_TOSA_NAN_MODE                                                                           \
    { "nan_mode", MF_AS_ANY, MF_OPTIONAL }

/* forms.c */
extern const mf_attr_def mf_tosa_nan_mode, mf_tosa_rounding_mode, mf_tosa_resize_mode;
extern const mf_attr_def mf_tosa_unary_quant, mf_tosa_conv_quant, mf_tosa_matmul_quant,
    mf_tosa_pad_quant;
typedef enum { MF_TOSA_SINGLE_ROUND, MF_TOSA_INEXACT_ROUND, MF_TOSA_DOUBLE_ROUND } mf_tosa_rounding;

/* A case of `def`, or a string that spells one. The first if it is absent, and -1 if it is neither.
 */
int mf_tosa_case(const mf_op *op, const char *name, const mf_attr_def *def);
bool mf_tosa_ignores_nan(const mf_op *op);
/* `count` integers, or with MF_MANY any number, from the attribute if the op has it and otherwise
 * from the operand. They are MF_DYNAMIC where only the run knows them. */
mf_status mf_tosa_list(mf_inference *in, const char *name, int operand, int count, mf_dims *list);
/* The same, for an evaluator whose `infer` has asked. */
mf_dims mf_tosa_list_at(mf_step *s, const char *name, int operand);
/* The zero point of values of this type: the operand if there is one, or else an attribute or a
 * field of quantization_info, or else 0. */
mf_status mf_tosa_zero_point(mf_step *s, const char *name, int operand, mf_element element,
                             int64_t *zero_point);
/* Gives a result of the element type that the op declares. */
mf_status mf_tosa_give_declared(mf_inference *in, mf_dims shape);
mf_status mf_tosa_require_rank(mf_inference *in, int operand, int rank);

/* words.c: additions to compute/algebra.h. Integers are worked on as i64. */
mf_term mf_tosa_integer(mf_step *s, int64_t value);
/* As an i64, less its zero point. A float is left as it is. */
mf_term mf_tosa_centred(mf_step *s, mf_term x, int64_t zero_point);
/* Ends the run as undefined if any of these booleans holds, and as undecided if one may. */
mf_status mf_tosa_forbid(mf_step *s, mf_term broken, const char *what);
/* Likewise unless each integer is from `low` to `high`. */
mf_status mf_tosa_require_within(mf_step *s, mf_term x, int64_t low, int64_t high,
                                 const char *what);
mf_status mf_tosa_require_fit(mf_step *s, mf_term x, mf_element element);
/* Clips an i64 to the range of the type, and converts it. */
mf_term mf_tosa_clipped(mf_step *s, mf_term x, mf_element element);
/* x * multiplier / 2^shift, rounded. An inexact rounding gives a range. */
mf_term mf_tosa_scaled(mf_step *s, mf_term x, mf_term multiplier, mf_term shift,
                       mf_tosa_rounding rounding);
mf_term mf_tosa_is_nan(mf_step *s, mf_term x);
/* The greatest or least along an axis, by the op's nan_mode, among those that are `present`. */
mf_term mf_tosa_extreme(mf_step *s, const mf_kernel *kernel, mf_term x, mf_term present, int axis);
/* Gives a computed result. The specification's checks do not tell the two zeros apart. */
mf_status mf_tosa_out(mf_step *s, mf_term x);

static inline mf_element mf_tosa_result_element(const mf_step *s) {
    return mf_result_type(s->op, 0)->element;
}

#endif
