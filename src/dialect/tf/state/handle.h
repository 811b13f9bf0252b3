/* The values of resources and variants: tuples whose first item says what they are. A resource's
 * handle holds only a key, and what it has now is in the frame's state. */
#ifndef MF_DIALECT_TF_STATE_HANDLE_H
#define MF_DIALECT_TF_STATE_HANDLE_H

#include "dialect/tf/shape_attr.h"
#include "dialect/tf/tf.h"

typedef enum { MF_TF_VARIABLE, MF_TF_LIST, MF_TF_DATASET, MF_TF_ITERATOR } mf_tf_handle_kind;

/* The first item of a handle of this kind, for a list of items that is being built. */
mf_tensor *mf_tf_tag(mf_tf_handle_kind kind);
mf_status mf_tf_require_handle(mf_step *s, int operand, mf_tf_handle_kind kind);
/* Fails unless an operand holds numbers. */
mf_status mf_tf_require_numbers(mf_step *s, int operand);
/* Fails unless a handle of this type may hold the value. */
mf_status mf_tf_require_held(mf_step *s, const mf_type *handle, mf_term value);

/* The same for all ops that name one resource, and 0 for one that shares none. */
uint64_t mf_tf_shared_key(const mf_op *op);
/* Gives the handle that the op's container and shared_name name, or a new one if they name none. */
mf_status mf_tf_give_resource(mf_step *s, mf_tf_handle_kind kind);

static inline uint64_t mf_tf_resource_key(mf_term handle) {
    return mf_get(mf_tuple_item(handle, 1), 0).u;
}

/* Borrowed; NULL if it has nothing. */
mf_term mf_tf_resource_state(mf_frame *frame, mf_term handle);
/* NULL removes it. */
void mf_tf_set_resource_state(mf_frame *frame, mf_term handle, mf_term contents);

#endif
