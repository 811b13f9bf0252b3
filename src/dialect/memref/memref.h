/* What the files of the memref dialect share with each other and with other dialects' ops on
 * memory. eval/memref.h has the memory itself, and mf_memref_type in builtin.h makes a type. */
#ifndef MF_DIALECT_MEMREF_MEMREF_H
#define MF_DIALECT_MEMREF_MEMREF_H

#include "dialect/builtin/builtin.h"
#include "eval/memref.h"
#include "text/syntax.h"

extern const mf_op_def mf_memref_view_ops[], mf_memref_global_ops[], mf_memref_atomic_ops[],
    mf_memref_transfer_ops[];
extern const mf_attr_def mf_atomic_kind, mf_prefetch_access, mf_prefetch_cache;

/* Versions of MLIR agree on the numbers of only two kinds, so any other has a name only if it was
 * read as one. */
static inline bool mf_is_named_atomic_kind(const mf_attr *kind) {
    return kind->kind == MF_ATTR_NUMBER && (kind->def == &mf_atomic_kind || kind->bits < 2);
}

#define MF_ALIGNMENT_ATTR                                                                          \
    { "alignment", MF_AS_INT, MF_OPTIONAL }
#define MF_PREFETCH_SYNTAX ", $isWrite , locality < $localityHint > , $isDataCache attrs : !0"
#define MF_PREFETCH_ATTRS                                                                          \
    {"isWrite", MF_AS_BOOL, MF_REQUIRED, &mf_prefetch_access}, {"localityHint", MF_AS_I32}, {      \
        "isDataCache", MF_AS_BOOL, MF_REQUIRED, &mf_prefetch_cache                                 \
    }

/* The traits of an op on memory. */
enum { MF_TOUCHES = MF_MEMORY | MF_EFFECTS | MF_MAY_BE_UNDEFINED };

mf_status mf_require_memref(mf_inference *in, const mf_type *type, const char *what);
/* Two memrefs, or tensors, that could hold the same. */
mf_status mf_require_alike(mf_inference *in, const mf_type *a, const mf_type *b);
/* The row's last fixed operand is a memref, and the rest are its subscripts. */
mf_status mf_require_subscripts(mf_inference *in);
/* `count` indices, from the operand `first` on. */
mf_status mf_read_indices(mf_frame *frame, const mf_op *op, int first, int count, mf_dims *index);
/* Gives the op's one result. It takes the strides and offset that its type fixes, as compiled code
 * does; sizes that contradict the type are undefined. */
mf_status mf_yield_memref(mf_frame *frame, const mf_op *op, mf_memref memref);

/* Loads the op's result from `part`, or stores its first operand there. */
mf_status mf_load_or_store(mf_frame *frame, const mf_op *op, const mf_memref *part);
/* Between views of one size and element type. */
mf_status mf_copy_view(mf_frame *frame, const mf_op *op, const mf_memref *from,
                       const mf_memref *to);
/* Between two operands, of which the source may be a tensor. */
mf_status mf_copy_to_memref(mf_frame *frame, const mf_op *op, int source, int target);
/* The element that the row's last fixed operand and its subscripts name: see mf_read_subscripts. */
mf_status mf_locate_access(mf_frame *frame, const mf_op *op, const char *name, mf_memref *element);

/* Atomic kinds. The rest are for one that mf_check_kind has accepted. */
mf_status mf_check_kind(mf_frame *frame, const mf_op *op, const mf_attr *kind, mf_element element);
bool mf_kind_commutes(const mf_attr *kind);
mf_tensor *mf_identity_of(const mf_attr *kind, mf_element element, mf_dims shape);
/* With `any_order`, it is one step of a reduction that has none. */
mf_tensor *mf_combine_as(mf_frame *frame, const mf_op *op, const mf_attr *kind, bool any_order,
                         const mf_tensor *total, const mf_tensor *item);
/* Takes over the reference. */
mf_tensor *mf_open_by_order(mf_frame *frame, mf_tensor *value);

/* Moves `*next` from a memref to the operand after its subscripts, which have the map `name` if
 * that is not NULL. */
mf_status mf_require_access(mf_inference *in, const char *name, int *next);
/* For dma_start and dma_wait: memrefs with subscripts, among indices. If the row has attributes,
 * they are the affine maps of those subscripts. */
bool mf_parse_transfer(mf_parser *parser, mf_op *op);
void mf_print_transfer(mf_printer *printer, const mf_op *op);
mf_status mf_infer_transfer(mf_inference *in);
mf_status mf_eval_transfer(mf_frame *frame, const mf_op *op);
/* The subscripts of the memref at `*next`, as for mf_require_access. */
mf_status mf_read_subscripts(mf_frame *frame, const mf_op *op, const char *name, int *next,
                             mf_dims *index);
mf_status mf_eval_nothing(mf_frame *frame, const mf_op *op);

#define MF_TRANSFER                                                                                \
    .parse = mf_parse_transfer, .print = mf_print_transfer, .infer = mf_infer_transfer,            \
    .eval = mf_eval_transfer

#endif
