/* The parts of reduce and reduce_window that have files of their own. */
#ifndef MF_DIALECT_STABLEHLO_REDUCTION_REDUCE_H
#define MF_DIALECT_STABLEHLO_REDUCTION_REDUCE_H

#include "compute/reduction.h"
#include "dialect/stablehlo/reduction/combiner.h"

/* reduce_syntax.c */
bool mf_hlo_parse_reduce(mf_parser *parser, mf_op *op);
void mf_hlo_print_reduce(mf_printer *printer, const mf_op *op);
bool mf_hlo_reduce_fits_syntax(const mf_op *op);

/* reduce_groups.c. Evaluates an op whose operands are N inputs and N inits, and whose result
 * elements each reduce the group that `locate` finds. */
mf_status mf_hlo_reduce_groups(mf_frame *frame, const mf_op *op,
                               mf_group (*locate)(void *plan, int64_t result), void *plan);
/* The same for the op's last operands and last region. The caller frees `results` in any case. */
mf_status mf_hlo_reduce_into(mf_frame *frame, const mf_op *op, mf_dims shape,
                             mf_group (*locate)(void *plan, int64_t result), void *plan,
                             mf_tensors *results);

#endif
