// target: mlir-opt:func.func(test-scalar-vector-transfer-lowering)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 1 : index
// input: 0 : index
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<0> : tensor<1x1x1xi32>
// input: 0 : index
// expect: dense<0> : tensor<1x1x1xi32>
// why: A write of one lane that may lie outside its tensor becomes an insert with no check.
module {
  func.func @main(%arg0: index, %arg1: index, %arg2: vector<1x1x1xi32>, %arg3: tensor<1x1x1xi32>, %arg4: index) -> tensor<1x1x1xi32> {
    %0 = vector.transfer_write %arg2, %arg3[%arg0, %arg1, %arg4] : vector<1x1x1xi32>, tensor<1x1x1xi32>
    return %0 : tensor<1x1x1xi32>
  }
}
