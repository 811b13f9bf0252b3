// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; crash on LLVM 16.0.6
// verdict: miscompile
// input: 0 : i32
// input: dense<1> : tensor<1x1x1xi32>
// input: dense<false> : tensor<1x1x1xi1>
// input: dense<0> : tensor<1x1x1xi32>
// input: 0 : index
// input: 0 : index
// input: 0 : index
// expect: dense<0> : tensor<1x1x1xi32>
// observed: dense<1> : tensor<1x1x1xi32>
// why: What was written is forwarded to a read that is inside a vector.mask.
module {
  func.func @main(%arg0: i32, %arg1: vector<1x1x1xi32>, %arg2: vector<1x1x1xi1>, %arg3: tensor<1x1x1xi32>, %arg4: index, %arg5: index, %arg6: index) -> vector<1x1x1xi32> {
    %0 = vector.transfer_write %arg1, %arg3[%arg4, %arg5, %arg6] {in_bounds = [true, true, true]} : vector<1x1x1xi32>, tensor<1x1x1xi32>
    %1 = vector.mask %arg2 { vector.transfer_read %0[%arg4, %arg5, %arg6], %arg0 : tensor<1x1x1xi32>, vector<1x1x1xi32> } : vector<1x1x1xi1> -> vector<1x1x1xi32>
    return %1 : vector<1x1x1xi32>
  }
}
