/* What the files of the scf dialect share, and what other structured dialects borrow from it. */
#ifndef MF_DIALECT_SCF_SCF_H
#define MF_DIALECT_SCF_SCF_H

#include "gen/generator.h"
#include "number/kernel.h"
#include "text/syntax.h"

extern const mf_op_def mf_scf_branch_ops[], mf_scf_loop_ops[], mf_scf_parallel_ops[],
    mf_scf_forall_ops[];
extern const struct mf_pass mf_scf_unroll_pass;

/* The operands of scf.for. */
enum { MF_FOR_LOWER, MF_FOR_UPPER, MF_FOR_STEP, MF_FOR_CARRIED };

/* The values that an induction variable takes. */
typedef struct {
    mf_element element;
    uint64_t first, step, trips;
    bool overflows; /* the step after the last trip leaves the type */
} mf_scf_range;

/* From the lower bound, the upper bound and the step. False unless the step is positive. */
bool mf_scf_range_of(mf_element element, bool is_unsigned, const mf_scalar bounds[3],
                     mf_scf_range *range);
/* The same for an op that is being run, where a bad step or an overflow is undefined. */
mf_status mf_scf_check_range(mf_frame *frame, const mf_op *op, mf_element element,
                             const mf_scalar bounds[3], mf_scf_range *range);
/* The same from the operands `first`, `first + stride` and `first + 2 * stride`. */
mf_status mf_scf_read_range(mf_frame *frame, const mf_op *op, int first, int stride,
                            mf_scf_range *range);
/* The induction variable on one trip. */
mf_tensor *mf_scf_counter(const mf_scf_range *range, uint64_t trip);
/* Runs the op's one region on the counter and `carried` for each trip. */
mf_status mf_scf_iterate(mf_frame *frame, const mf_op *op, const mf_scf_range *range,
                         mf_tensors *carried);

/* For a loop whose iterations have no order, and may not race. At each point of the ranges it binds
 * the first arguments of the op's body, runs all of that but its terminator, and calls `finish`. */
mf_status mf_scf_run_parallel(mf_frame *frame, const mf_op *op, const mf_scf_range *ranges,
                              int rank,
                              mf_status (*finish)(mf_frame *frame, const mf_op *end, void *context),
                              void *context);
/* One step of a sum or a product of floats that may be taken in any order. */
mf_tensor *mf_scf_regroup(mf_frame *frame, const mf_kernel *kernel, const mf_tensor *total,
                          const mf_tensor *item);

/* " -> (types)", if the op has results. */
void mf_scf_print_results(mf_printer *printer, const mf_op *op);
/* "(%argument = %operand, ...)". The caller gives both their types. */
bool mf_scf_parse_assignments(mf_parser *parser, mf_op *op, mf_named_arguments *arguments);
void mf_scf_print_assignments(mf_printer *printer, const mf_op *op, int first_operand,
                              int first_argument);
/* "(%i, %j)": induction variables, which are the first arguments of the op's region. */
bool mf_scf_parse_counters(mf_parser *parser, mf_named_arguments *counters);
void mf_scf_print_counters(mf_printer *printer, const mf_op *op, int count);
/* "keyword(...) -> (types)", if it is there, after the induction variables in `arguments`. */
bool mf_scf_parse_carried(mf_parser *parser, mf_op *op, const char *keyword,
                          mf_named_arguments *arguments);
void mf_scf_print_carried(mf_printer *printer, const mf_op *op, const char *keyword);
/* A region whose `terminator`, of the op's dialect, may be left out if it has no operands. */
bool mf_scf_parse_body(mf_parser *parser, mf_op *op, const mf_named_arguments *arguments,
                       const char *terminator);
/* After a space, without its arguments or a terminator that may be left out. */
void mf_scf_print_body(mf_printer *printer, const mf_op *op, int region);

/* The block ends in this op of the dialect. */
mf_status mf_scf_require_end(mf_inference *in, const mf_block *block, const char *terminator);
/* The op's one block takes `counter` and the operands from `first`, and yields the latter. */
mf_status mf_scf_give_carried(mf_inference *in, const mf_type *counter, int first);
/* Every region takes nothing and yields the results. Without any, the second may be empty. */
mf_status mf_scf_give_arms(mf_inference *in);
/* What follows the condition of an if. */
bool mf_scf_parse_arms(mf_parser *parser, mf_op *op);
void mf_scf_print_arms(mf_printer *printer, const mf_op *op);

static inline bool mf_scf_is_scalar(const mf_type *type, mf_element element) {
    return type->kind == MF_TYPE_SCALAR && mf_same_element(type->element, element);
}

#endif
