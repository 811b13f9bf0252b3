/* Tensors as ONNX stores them: in typed lists, as packed bytes, in another file, or sparse. */
#ifndef MF_FORMAT_ONNX_TENSOR_H
#define MF_FORMAT_ONNX_TENSOR_H

#include "tensor/tensor.h"

#include <onnx.pb-c.h>

typedef struct {
    const char *path; /* of the model */
    const mf_limits *limits;
    mf_error *error;
    int64_t bytes; /* of the tensors so far, which count towards the limit on memory */
} mf_onnx_storage;

/* The caller releases the tensor whatever the outcome. */
mf_status mf_read_onnx_tensor(mf_onnx_storage *storage, const Onnx__Tensor *stored,
                              mf_tensor **tensor);
mf_status mf_read_sparse_onnx_tensor(mf_onnx_storage *storage, const Onnx__SparseTensor *stored,
                                     mf_tensor **tensor);
/* The message may point into the tensor. */
Onnx__Tensor *mf_store_onnx_tensor(mf_arena *arena, const mf_tensor *tensor);

#endif
