/* What gathers and scatters share. Operand 0 is the data, and operand 1 the indices. */
#ifndef MF_DIALECT_ONNX_ARRAY_INDEXING_H
#define MF_DIALECT_ONNX_ARRAY_INDEXING_H

#include "dialect/onnx/generate.h"

/* For indices of the data's rank, each of which replaces its own place along "axis". */
mf_status mf_onnx_check_elements(mf_inference *in);
mf_status mf_onnx_element_places(mf_step *s, mf_tensor **places);
/* For indices whose last dimension holds the start of a place. A count of -1 is an unknown rank. */
mf_status mf_onnx_slabs_shape(mf_inference *in, int64_t batches, mf_dims *shape);
mf_status mf_onnx_slab_places(mf_step *s, int batches, mf_tensor **places);

/* These add the indices to an op that has its data, and give the shape of what they select. */
bool mf_onnx_choose_elements(mf_gen *gen, mf_op *op, mf_dims *shape);
bool mf_onnx_choose_slabs(mf_gen *gen, mf_op *op, int batches, mf_dims *shape);

#endif
