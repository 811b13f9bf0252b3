// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<1x1x1xi32>
// input: 0 : index
// input: dense<1> : tensor<1x1x1xi32>
// input: dense<false> : tensor<1x1x1xi1>
// input: 0 : index
// input: 0 : index
// expect: dense<1> : tensor<1x1x1xi32>
// observed: dense<0> : tensor<1x1x1xi32>
// why: A write is removed as overwritten by a later one that is inside a vector.mask.
module {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: index, %arg2: vector<1x1x1xi32>, %arg3: vector<1x1x1xi1>, %arg4: index, %arg5: index) -> tensor<1x1x1xi32> {
    %0 = vector.transfer_write %arg2, %arg0[%arg4, %arg1, %arg5] : vector<1x1x1xi32>, tensor<1x1x1xi32>
    %1 = vector.mask %arg3 { vector.transfer_write %arg2, %0[%arg4, %arg1, %arg5] : vector<1x1x1xi32>, tensor<1x1x1xi32> } : vector<1x1x1xi1> -> tensor<1x1x1xi32>
    return %1 : tensor<1x1x1xi32>
  }
}
