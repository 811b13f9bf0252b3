/* What the files of arith share with each other and with the dialects that are built on it. */
#ifndef MF_DIALECT_ARITH_H
#define MF_DIALECT_ARITH_H

#include "compute/elementwise.h"
#include "dialect/all.h"
#include "gen/generator.h"
#include "text/syntax.h"

#define MF_ARITH_FIXED (MF_BOOLS | MF_SIGNED_INTS)
#define MF_ARITH_INTEGERS (MF_ARITH_FIXED | MF_INDEXES)
#define MF_ARITH_ANY (MF_ARITH_INTEGERS | MF_FLOATS)

/* The attribute "predicate" of cmpi, and "pred" of index.cmp. */
typedef enum {
    MF_ARITH_EQ,
    MF_ARITH_NE,
    MF_ARITH_SLT,
    MF_ARITH_SLE,
    MF_ARITH_SGT,
    MF_ARITH_SGE,
    MF_ARITH_ULT,
    MF_ARITH_ULE,
    MF_ARITH_UGT,
    MF_ARITH_UGE,
} mf_arith_predicate;

#define MF_ARITH_PREDICATES                                                                        \
    MF_WORDS("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")

/* The bits of the attributes "overflowFlags" and "fastmath". */
enum { MF_NSW = 1, MF_NUW = 2 };
enum {
    MF_REASSOC = 1,
    MF_NNAN = 2,
    MF_NINF = 4,
    MF_NSZ = 8,
    MF_ARCP = 16,
    MF_CONTRACT = 32,
    MF_AFN = 64,
};

extern const mf_attr_def mf_arith_overflow, mf_arith_fastmath, mf_arith_rounding;
extern const mf_op_def mf_arith_integer_ops[], mf_arith_float_ops[], mf_arith_cast_ops[],
    mf_arith_decision_ops[];
extern const mf_dialect_gen mf_arith_gen;

#define MF_FASTMATH_ATTR                                                                           \
    { "fastmath", MF_AS_DEFINED, MF_OPTIONAL, &mf_arith_fastmath }
#define MF_ROUNDING_ATTR                                                                           \
    { "roundingmode", MF_AS_I32, MF_OPTIONAL, &mf_arith_rounding }
#define MF_ROUNDING_SYNTAX "[[ $roundingmode ]] [[ fastmath $fastmath ]] attrs"
#define MF_OVERFLOW_ATTR                                                                           \
    { "overflowFlags", MF_AS_DEFINED, MF_OPTIONAL, &mf_arith_overflow }

/* The bits of a set of flags, which are none if the op has no such attribute. */
static inline unsigned mf_arith_flags(const mf_op *op, const char *name) {
    const mf_attr *attr = mf_attr_of(op, name);
    return attr && attr->kind == MF_ATTR_ENUM ? (unsigned)attr->bits : 0;
}

/* Whether it promises or permits anything, or rounds in a way of its own. */
static inline bool mf_arith_has_flags(const mf_op *op) {
    const mf_attr *rounding = mf_attr_of(op, "roundingmode");
    return mf_arith_flags(op, "fastmath") || mf_arith_flags(op, "overflowFlags") ||
           (rounding && rounding->bits);
}

/* dialect.c. For the `constant_for` of any dialect whose constants are arith's. */
const char *mf_arith_constant_for(const mf_type *type);
/* Rejects siN and uiN. */
mf_status mf_arith_require_signless(mf_inference *in, const mf_type *type);
/* Operands of one type; every result is like them, or the one result is an i1 of their shape. */
mf_status mf_arith_infer_same(mf_inference *in);
mf_status mf_arith_infer_test(mf_inference *in);
/* For "@": the operands' one type, where the result is an i1 of their shape. */
bool mf_arith_parse_test(mf_parser *parser, mf_op *op);
/* For "@fastmath", where the attribute is arith's whatever the op's dialect. */
bool mf_arith_parse_fastmath(mf_parser *parser, mf_op *op);
void mf_arith_print_fastmath(mf_printer *printer, const mf_op *op);

/* For a cast between integers and indices, the row's data is one of the two below. */
mf_status mf_arith_infer_cast(mf_inference *in);
mf_status mf_arith_eval_cast(mf_frame *frame, const mf_op *op);
extern const struct mf_arith_cast mf_arith_signed_index_cast, mf_arith_unsigned_index_cast;
bool mf_arith_generate_cast(mf_gen *gen, const mf_op_kind *kind);

/* float.c. The evaluator of every op that takes "fastmath": it applies the flags round the row's
 * kernel, or else round the `compute` of the mf_float_op that is the row's data. */
typedef struct {
    mf_tensor *(*compute)(const mf_numerics *numerics, const mf_op *op, mf_tensor *const *operands);
    mf_recipe domain; /* operands that give a sharp result, if `high` is not zero */
} mf_float_op;

/* Those of maxnumf and minnumf. */
extern const mf_kernel mf_kernel_greater_number, mf_kernel_lesser_number;
mf_status mf_arith_eval_float(mf_frame *frame, const mf_op *op);
/* The same with any `compute`, and giving the result. */
mf_tensor *mf_arith_compute(mf_frame *frame, const mf_op *op, const mf_kernel *kernel,
                            const mf_float_op *semantics);
bool mf_arith_generate_float(mf_gen *gen, const mf_op_kind *kind);

/* decision.c. */
mf_status mf_arith_eval_cmpi(mf_frame *frame, const mf_op *op); /* by the row's first attribute */
bool mf_arith_generate_compare(mf_gen *gen, const mf_op_kind *kind);

/* build.c. Like mf_gen_emit, these take NULL for a value and may give it. */
mf_value *mf_arith_number(mf_gen *gen, const mf_type *type, double number);
mf_value *mf_arith_compare(mf_gen *gen, mf_arith_predicate predicate, mf_value *left,
                           mf_value *right);
/* A first operand that the row takes. */
mf_value *mf_arith_pick(mf_gen *gen, const mf_op_kind *kind);
/* A second operand for `first`, of the sort that simplifiers look for. */
mf_value *mf_arith_partner(mf_gen *gen, mf_value *first);
/* `value` with another element type, by whichever casts it takes. */
mf_value *mf_arith_convert(mf_gen *gen, mf_value *value, mf_element to);
/* Now and then sets some of the flags that the op's row has, and emits it. */
mf_value *mf_arith_emit(mf_gen *gen, mf_op *op);
/* Emits an op whose result may be poison, and keeps that from every other op. */
mf_value *mf_arith_emit_poison(mf_gen *gen, mf_op *op);
/* Selects `value`, leaving `poison` on the side that is not chosen. */
mf_value *mf_arith_mask(mf_gen *gen, mf_value *value, mf_value *poison);

#endif
