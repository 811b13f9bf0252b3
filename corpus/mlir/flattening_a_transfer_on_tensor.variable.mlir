// target: mlir-opt:flatten-memref
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<1x1xi32>
// input: dense<0> : tensor<1x1xi32>
// input: 0 : index
// why: flatten-memref takes the tensor of a transfer for a buffer, and crashes.
module {
  func.func @main(%arg0: vector<1x1xi32>, %arg1: tensor<1x1xi32>, %arg2: index) -> tensor<1x1xi32> {
    %0 = vector.transfer_write %arg0, %arg1[%arg2, %arg2] {in_bounds = [true, true]} : vector<1x1xi32>, tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
