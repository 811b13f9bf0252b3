/* Result-type inference, which is also most of verification.
 *
 * A row's `infer` checks the op's constraints against `operands` and gives its result types. The
 * verifier calls it with the declared types, whose sizes may be dynamic. The interpreter calls it
 * again with the real ones whenever they say more, so an evaluator may rely on all that `infer`
 * checks. Operand counts, attribute forms and inner ops are checked before it is called, and it is
 * never given an unranked operand. */
#ifndef MF_IR_INFER_H
#define MF_IR_INFER_H

#include "ir/ir.h"

struct mf_inference {
    const mf_op *op;
    mf_types operands;
    const mf_tensor *values[12]; /* of the row's shape operands, where they are known */
    const mf_tensor *last_value; /* likewise, for MF_LAST_OPERAND */
    mf_types results;
    mf_arena *arena; /* for the lists above and new types */
    mf_error *error;
};

/* From the op's declared operand types, with no value known. */
static inline mf_inference mf_inference_of(const mf_op *op, mf_arena *arena, mf_error *error) {
    return (mf_inference){op, mf_operand_types(arena, op, 0), .arena = arena, .error = error};
}

/* Where the value of a shape operand goes; NULL for any other operand. */
const mf_tensor **mf_value_slot(mf_inference *in, int operand);
/* Fills in the values of the shape operands that are small constants. */
void mf_read_constants(mf_inference *in);

/* Fails with "'dialect.op' op " and the message, at the op. */
mf_status mf_reject(mf_inference *in, const char *format, ...) MF_PRINTF(2, 3);
mf_status mf_fail_at(mf_error *error, mf_status status, const mf_op *op, const char *format, ...)
    MF_PRINTF(4, 5);

#define MF_REQUIRE(in, condition, ...)                                                             \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return mf_reject(in, __VA_ARGS__);                                                     \
    } while (0)

static inline const mf_type *mf_in(const mf_inference *in, int operand) {
    return in->operands.items[operand];
}

static inline mf_dims mf_in_shape(const mf_inference *in, int operand) {
    return mf_shape_of(mf_in(in, operand));
}

/* For what only the op's own text can say, such as the shape that a reshape wants. */
static inline const mf_type *mf_declared(const mf_inference *in, int result) {
    return mf_result_type(in->op, result);
}

/* Each adds a result and returns MF_OK. */
mf_status mf_give(mf_inference *in, const mf_type *type);
mf_status mf_give_shaped(mf_inference *in, const mf_type *like, mf_dims shape);

/* Rows may use these as they are. */
mf_status mf_infer_declared(mf_inference *in);    /* whatever the op says */
mf_status mf_infer_operands(mf_inference *in);    /* one result like each operand */
mf_status mf_infer_same(mf_inference *in);        /* all operands alike, and one result like them */
mf_status mf_infer_part(mf_inference *in);        /* like the parts of a complex operand */
mf_status mf_infer_concatenate(mf_inference *in); /* along its first attribute */

/* Of the first `count` operands. */
mf_status mf_give_concatenated(mf_inference *in, int count, int64_t axis);
/* From elements of one width to those of another, which divides it or is a multiple. */
mf_status mf_give_bitcast(mf_inference *in, int have, int want);
/* The one shape of `count` operands from `first`, as static as any of them makes it. */
mf_status mf_common_shape(mf_inference *in, int first, int count, mf_dims *shape);
mf_status mf_require_same_element(mf_inference *in, int first, int second);
mf_status mf_require_class(mf_inference *in, const mf_type *type, mf_classes classes,
                           const char *what);
mf_status mf_require_axes(mf_inference *in, const char *what, mf_dims dims, int rank);
/* The operands from `*next` are the indices that the map `name` takes. Moves `*next` past them. */
mf_status mf_require_map_inputs(mf_inference *in, const char *name, int *next);
/* The block takes, or its terminator yields, these types. */
mf_status mf_require_arguments(mf_inference *in, const mf_block *block, mf_types types,
                               const char *what);
mf_status mf_require_yields(mf_inference *in, const mf_block *block, mf_types types,
                            const char *what);
mf_types mf_yield_types(mf_inference *in, const mf_block *block);
/* The sizes in a shape operand, which is a vector of integers: MF_DYNAMIC where unknown. */
mf_status mf_shape_operand(mf_inference *in, int operand, mf_dims *values);

/* Checks the row's signature, and calls its `infer`. Without one, results are as declared. */
mf_status mf_infer_by_row(mf_inference *in);
/* Infers from the op's declared operand types and the constants among its shape operands. */
mf_status mf_infer(const mf_op *op, mf_arena *arena, mf_types *results, mf_error *error);
/* Checks inferred types against the declared ones. */
mf_status mf_compare_results(const mf_op *op, mf_types inferred, mf_error *error);
/* Gives an op that has no results yet the ones that its row infers. */
mf_status mf_add_inferred_results(mf_op *op, mf_error *error);

#endif
