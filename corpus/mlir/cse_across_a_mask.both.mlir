// target: mlir-opt:cse
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; crash on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// input: dense<false> : tensor<1xi1>
// input: 1 : i32
// input: 0 : index
// expect: dense<1> : tensor<1xi32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<1xi32>
// why: A masked transfer is replaced by an equal one that has no mask.
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: vector<1xi1>, %arg2: i32, %arg3: index) -> (vector<1xi32>, vector<1xi32>) {
    %0 = vector.transfer_read %arg0[%arg3], %arg2 : tensor<1xi32>, vector<1xi32>
    %1 = vector.mask %arg1 { vector.transfer_read %arg0[%arg3], %arg2 : tensor<1xi32>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
    return %1, %0 : vector<1xi32>, vector<1xi32>
  }
}
