// target: mlir-opt:convert-vector-to-scf
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; crash on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<1x1xi32>
// input: dense<false> : tensor<1x1xi1>
// input: dense<0> : tensor<1x1xi32>
// input: 0 : index
// input: 0 : index
// input: 1 : i32
// expect: dense<1> : tensor<1x1xi32>
// observed: dense<0> : tensor<1x1xi32>
// why: What was written is forwarded to a read that is inside a vector.mask.
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: vector<1x1xi1>, %arg2: vector<1x1xi32>, %arg3: index, %arg4: index, %arg5: i32) -> vector<1x1xi32> {
    %0 = vector.transfer_write %arg2, %arg0[%arg3, %arg4] {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : vector<1x1xi32>, tensor<1x1xi32>
    %1 = vector.mask %arg1 { vector.transfer_read %0[%arg3, %arg4], %arg5 : tensor<1x1xi32>, vector<1x1xi32> } : vector<1x1xi1> -> vector<1x1xi32>
    return %1 : vector<1x1xi32>
  }
}
