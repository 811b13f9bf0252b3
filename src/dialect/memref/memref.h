/* What the files of the memref dialect share with each other and with affine's ops on memory. */
#ifndef MF_DIALECT_MEMREF_MEMREF_H
#define MF_DIALECT_MEMREF_MEMREF_H

#include "ir/infer.h"
#include "text/syntax.h"

extern const mf_op_def mf_memref_view_ops[];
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

/* Moves `*next` from a memref to the operand after its subscripts, which have the map `name` if
 * that is not NULL. */
mf_status mf_require_access(mf_inference *in, const char *name, int *next);
/* For dma_start and dma_wait: memrefs with subscripts, among indices. If the row has attributes,
 * they are the affine maps of those subscripts. */
bool mf_parse_transfer(mf_parser *parser, mf_op *op);
void mf_print_transfer(mf_printer *printer, const mf_op *op);
mf_status mf_infer_transfer(mf_inference *in);

#define MF_TRANSFER                                                                                \
    .parse = mf_parse_transfer, .print = mf_print_transfer, .infer = mf_infer_transfer

#endif
