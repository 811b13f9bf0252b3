// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; crash on LLVM 16.0.6
// verdict: miscompile
// input: dense<1> : tensor<1xi32>
// input: dense<0> : tensor<1xi32>
// input: dense<false> : tensor<1xi1>
// input: 0 : i32
// expect: dense<0> : tensor<1xi32>
// observed: dense<1> : tensor<1xi32>
// why: A write of all that was read from a tensor is folded to that tensor, although the write is inside a vector.mask.
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>, %arg2: vector<1xi1>, %arg3: i32) -> tensor<1xi32> {
    %0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg0[%0], %arg3 : tensor<1xi32>, vector<1xi32>
    %2 = vector.mask %arg2 { vector.transfer_write %1, %arg1[%0] : vector<1xi32>, tensor<1xi32> } : vector<1xi1> -> tensor<1xi32>
    return %2 : tensor<1xi32>
  }
}
