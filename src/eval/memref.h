/* The memory of a run, for evaluators. docs/mlir.md states the model.
 *
 * The frame owns the allocations. The value of a memref is an mf_memref, a strided view of one of
 * them, wrapped in a tuple; so ask for its shape with mf_operand_shape. Memory that has not been
 * written is poison. An access that is out of bounds, to freed memory or in a race fails with
 * MF_UNDEFINED. A row that takes or gives memrefs has the trait MF_MEMORY. It is not inferred again
 * with their real shapes, so its evaluator checks those. */
#ifndef MF_EVAL_MEMREF_H
#define MF_EVAL_MEMREF_H

#include "eval/interpreter.h"
#include "ir/strided.h"

/* A plain value: a changed copy is another view of the same memory, and is checked when used. The
 * dimensions of an element that is a vector follow the memref's own, as in its type's `contents`.
 */
typedef struct {
    int allocation;
    int rank; /* the memref's own */
    mf_element element;
    mf_dims shape;
    mf_view view;       /* in scalars, from `base` */
    int64_t base;       /* in bytes, from the start of the allocation */
    const mf_op *fault; /* that made it out of bounds, so that it may not be accessed; or NULL */
} mf_memref;

static inline const mf_memref *mf_memref_of(const mf_tensor *value) {
    assert(mf_is_tuple(value) && value->count == 1);
    return mf_tuple_item(value, 0)->data;
}

static inline const mf_memref *mf_operand_memref(const mf_frame *frame, const mf_op *op,
                                                 int index) {
    return mf_memref_of(mf_operand(frame, op, index));
}

/* Of a memref, or of any other operand. */
static inline mf_dims mf_operand_shape(const mf_frame *frame, const mf_op *op, int index) {
    if (!mf_operand_type(op, index)->contents)
        return mf_operand(frame, op, index)->shape;
    const mf_memref *memref = mf_operand_memref(frame, op, index);
    return mf_dims_part(memref->shape, 0, memref->rank);
}

mf_tensor *mf_memref_value(const mf_memref *memref);

/* The whole view. `contents` has as many scalars, in any shape; if it has one, that fills the view.
 * Nothing is given on failure. */
mf_status mf_read_memref(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                         mf_tensor **contents);
mf_status mf_write_memref(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                          const mf_tensor *contents);
/* A reference to the value of a tensor operand, or what a memref operand holds. */
mf_status mf_read_operand(mf_frame *frame, const mf_op *op, int index, mf_tensor **contents);

/* The part at `index`, which lacks the dimensions that it gives: with `rank` of them, an element.
 */
mf_status mf_index_memref(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                          const mf_dims *index, mf_memref *part);
/* Narrows the first dimensions to sizes that are not negative. Passes make a view early, so one
 * that is out of bounds is undefined only when it is used. */
void mf_slice_memref(const mf_op *op, mf_memref *memref, mf_dims starts, mf_dims sizes,
                     mf_dims steps);
/* One element, to or from the scalars of a tensor from the offset `at` on. */
mf_status mf_load_element(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                          const mf_dims *index, mf_tensor *target, int64_t at);
mf_status mf_store_element(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                           const mf_dims *index, const mf_tensor *source, int64_t at);
/* For an atomic update of a part of one scalar: call it before reading and writing that, which then
 * do not race with other atomic updates. Updates of one `kind` above 0 commute. Gives whether the
 * order of this update and another iteration's may matter to what is left in memory. */
mf_status mf_begin_atomic(mf_frame *frame, const mf_op *op, const mf_memref *part, int kind,
                          bool *unordered);
void mf_end_atomic(mf_frame *frame);

typedef enum {
    MF_ON_HEAP,
    MF_ON_STACK, /* until its function or scope ends */
    MF_LENT,     /* by the caller, which has chosen a layout that the type permits */
    MF_GLOBAL,
    MF_READ_ONLY,
} mf_storage;

/* A new buffer of a memref type. `shape` is that of its contents; `contents` has it, or is one
 * scalar for all, or is NULL. */
mf_status mf_allocate(mf_frame *frame, const mf_op *op, mf_storage storage, const mf_type *type,
                      mf_dims shape, const mf_tensor *contents, mf_memref *memref);
mf_status mf_deallocate(mf_frame *frame, const mf_op *op, const mf_memref *memref);
/* Takes over `*value`, the contents of a buffer from outside, and leaves a memref there. */
mf_status mf_lend(mf_frame *frame, const mf_op *op, const mf_type *type, mf_tensor **value);
/* What the outside finds in a buffer that it lent: poison, if it was freed. */
mf_status mf_reclaim(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                     mf_tensor **contents);
/* Notes that a compiler may or may not give `op` a copy of this buffer, so that a run with an
 * envelope cannot go on past a write to it. */
void mf_may_share(mf_frame *frame, const mf_op *op, const mf_memref *memref);
bool mf_is_read_only(const mf_frame *frame, const mf_memref *memref);

/* The second frees what was put on the stack since the first. */
int mf_stack_mark(const mf_frame *frame);
void mf_unwind_stack(mf_frame *frame, int mark);

/* Round a loop whose iterations have no order, and before each of them. */
void mf_begin_parallel(mf_frame *frame);
void mf_begin_iteration(mf_frame *frame);
void mf_end_parallel(mf_frame *frame);
bool mf_is_parallel(const mf_frame *frame);

/* For taking back ops that have run. Buffers that are newer than the snapshot start afresh. */
const struct mf_memory *mf_save_memory(const mf_frame *frame, mf_arena *arena);
void mf_restore_memory(mf_frame *frame, const struct mf_memory *saved);
void mf_free_memory(mf_frame *frame);

#endif
