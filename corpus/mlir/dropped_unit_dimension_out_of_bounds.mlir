// target: mlir-opt:func.func(test-vector-to-vector-lowering)
// versions: reproduces on LLVM 16.0.6, LLVM 22.1.8; unsupported on LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<1x1xi32>
// input: 1 : index
// input: 0 : i32
// input: 0 : index
// expect: dense<0> : tensor<1x1xi32>
// why: A leading dimension of one lane is cast away, and with it the check that the lane lies inside the tensor.
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: index, %arg2: i32, %arg3: index) -> vector<1x1xi32> {
    %0 = vector.transfer_read %arg0[%arg3, %arg1], %arg2 {permutation_map = affine_map<(d0, d1) -> (d1, 0)>} : tensor<1x1xi32>, vector<1x1xi32>
    return %0 : vector<1x1xi32>
  }
}
