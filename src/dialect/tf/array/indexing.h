/* Turning indices into places, for ops on tensors and on variables to share. Each table has the
 * shape of what is read or written through it. An index out of range is an error, unless
 * the op's bad_indices_policy ignores it: then its place is MF_PADDING. */
#ifndef MF_DIALECT_TF_ARRAY_INDEXING_H
#define MF_DIALECT_TF_ARRAY_INDEXING_H

#include "dialect/tf/tf.h"

extern const mf_attr_def mf_tf_bad_indices_policy;
#define MF_TF_BAD_INDICES_ATTRS                                                                    \
    MF_ATTRS({"bad_indices_policy", MF_AS_DEFINED, MF_OPTIONAL, &mf_tf_bad_indices_policy})
bool mf_tf_ignores_bad_indices(const mf_op *op);

/* The op's operand `indices` picks along `axis` of `whole`, apart for each of the first `batches`
 * dimensions. */
mf_status mf_tf_gathered_shape(mf_inference *in, mf_dims whole, mf_dims indices, int64_t *axis,
                               int64_t *batches, mf_dims *shape);
mf_status mf_tf_axis_places(mf_step *s, mf_dims whole, int indices, int64_t axis, int64_t batches,
                            mf_tensor **places);
/* Its last dimension holds indices for the first dimensions of `whole`. Gives a count of -1 if the
 * rank is not known. */
mf_status mf_tf_sliced_shape(mf_inference *in, mf_dims whole, mf_dims indices, mf_dims *shape);
mf_status mf_tf_slice_places(mf_step *s, mf_dims whole, int indices, mf_tensor **places);

/* Updates of `base` through those places. A kernel that is a maximum or a minimum opens NaNs. */
mf_term mf_tf_update(mf_step *s, mf_term base, mf_term places, mf_term updates);
/* Indices for mf_tf_slice_places. */
mf_value *mf_tf_slice_indices(mf_gen *gen, mf_dims whole, int least_rank, mf_dims *sliced);

#endif
