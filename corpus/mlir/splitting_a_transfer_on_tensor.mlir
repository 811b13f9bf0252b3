// target: mlir-opt:transform-interpreter{entry-point=misfold.patterns.vector.split_transfer_full_partial}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: 0 : index
// input: 0 : index
// input: dense<0> : tensor<1xi32>
// why: Splitting a transfer into a full and a partial one takes its tensor for a buffer, and crashes.
module {
  func.func @main(%arg0: index, %arg1: index, %arg2: vector<1xi32>) -> i32 {
    %0 = arith.constant dense<0> : tensor<1xi32>
    %1 = vector.transfer_write %arg2, %0[%arg0] : vector<1xi32>, tensor<1xi32>
    %2 = tensor.extract %1[%arg1] : tensor<1xi32>
    return %2 : i32
  }
}
