// target: mlir-opt:func.func(test-vector-to-vector-lowering)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 1 : index
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<0> : tensor<1x1x1xi32>
// input: 0 : index
// input: 0 : index
// expect: dense<0> : tensor<1x1x1xi32>
// why: A leading dimension of one lane is cast away, and with it the check that the lane lies inside the tensor.
module {
  func.func @main(%arg0: index, %arg1: vector<1x1x1xi32>, %arg2: tensor<1x1x1xi32>, %arg3: index, %arg4: index) -> tensor<1x1x1xi32> {
    %0 = vector.transfer_write %arg1, %arg2[%arg0, %arg3, %arg4] : vector<1x1x1xi32>, tensor<1x1x1xi32>
    return %0 : tensor<1x1x1xi32>
  }
}
