// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// input: dense<false> : tensor<1xi1>
// input: dense<0> : tensor<1xi32>
// input: 1 : i32
// expect: dense<1> : tensor<1xi32>
// observed: dense<0> : tensor<1xi32>
// why: A write of what was read from all of a tensor is folded to that tensor, although the read has a mask.
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: vector<1xi1>, %arg2: tensor<1xi32>, %arg3: i32) -> tensor<1xi32> {
    %0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg2[%0], %arg3, %arg1 : tensor<1xi32>, vector<1xi32>
    %2 = vector.transfer_write %1, %arg0[%0] : vector<1xi32>, tensor<1xi32>
    return %2 : tensor<1xi32>
  }
}
