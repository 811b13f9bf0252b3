// target: mlir-opt:transform-interpreter{entry-point=misfold.pack.2.2.2}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// why: A matmul on buffers is packed with ops that take only tensors.
module {
  func.func @main(%arg0: memref<1x1xf32>, %arg1: memref<1x1xf32>, %arg2: memref<1x1xf32>) {
    linalg.matmul ins(%arg2, %arg0 : memref<1x1xf32>, memref<1x1xf32>) outs(%arg1 : memref<1x1xf32>)
    return
  }
}
