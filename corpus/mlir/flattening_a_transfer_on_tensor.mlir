// target: mlir-opt:flatten-memref
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<1x1x1xi32>
// input: 0 : index
// input: 0 : i32
// why: flatten-memref takes the tensor of a transfer for a buffer, and crashes.
module {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: index, %arg2: i32) -> vector<1x1x1xi32> {
    %0 = vector.transfer_read %arg0[%arg1, %arg1, %arg1], %arg2 {in_bounds = [true, true, true]} : tensor<1x1x1xi32>, vector<1x1x1xi32>
    return %0 : vector<1x1x1xi32>
  }
}
