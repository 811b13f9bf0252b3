// target: mlir-opt:func.func(test-linalg-rank-reduce-contraction-ops)
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0> : tensor<1x4xi32>
// input: dense<0> : tensor<4x4xi32>
// input: dense<0> : tensor<1x4xi32>
// why: Dropping a unit dimension of a matmul into a strided buffer aborts.
module {
  func.func @main(%arg0: memref<1x4xi32>, %arg1: memref<4x4xi32>, %arg2: memref<1x4xi32, strided<[4, 1]>>) {
    linalg.matmul ins(%arg0, %arg1 : memref<1x4xi32>, memref<4x4xi32>) outs(%arg2 : memref<1x4xi32, strided<[4, 1]>>)
    return
  }
}
