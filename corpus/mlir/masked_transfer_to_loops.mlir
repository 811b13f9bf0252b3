// target: mlir-opt:convert-vector-to-scf{ lower-tensors}
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<false> : tensor<1x1xi1>
// input: dense<0> : tensor<1x1x1x1xi32>
// input: dense<0> : tensor<1x1xi32>
// input: 0 : index
// input: 0 : index
// input: 0 : index
// input: 0 : index
// why: A transfer in a vector.mask is expanded to several ops inside the mask.
module {
  func.func @main(%arg0: vector<1x1xi1>, %arg1: tensor<1x1x1x1xi32>, %arg2: vector<1x1xi32>, %arg3: index, %arg4: index, %arg5: index, %arg6: index) -> tensor<1x1x1x1xi32> {
    %0 = vector.mask %arg0 { vector.transfer_write %arg2, %arg1[%arg3, %arg4, %arg5, %arg6] {permutation_map = affine_map<(d0, d1, d2, d3) -> (d3, d2)>} : vector<1x1xi32>, tensor<1x1x1x1xi32> } : vector<1x1xi1> -> tensor<1x1x1x1xi32>
    return %0 : tensor<1x1x1x1xi32>
  }
}
