// target: mlir-opt:transform-interpreter{entry-point=misfold.vectorize_masked.8.8},flatten-memref
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<1x1xi32>
// input: 0 : i32
// why: flatten-memref takes the tensor of a transfer for a buffer, and crashes.
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: i32) -> tensor<1x1xi32> {
    %0 = linalg.fill ins(%arg1 : i32) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
