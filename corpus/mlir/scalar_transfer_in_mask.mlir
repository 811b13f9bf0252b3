// target: mlir-opt:func.func(test-scalar-vector-transfer-lowering)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<0> : tensor<1x1xi32>
// input: 0 : index
// input: 0 : index
// input: dense<false> : tensor<1xi1>
// why: A write of one lane becomes an insert, although it is inside a vector.mask.
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: index, %arg2: index, %arg3: vector<1xi1>) -> tensor<1x1xi32> {
    %0 = arith.constant dense<0> : vector<1xi32>
    %1 = vector.mask %arg3 { vector.transfer_write %0, %arg0[%arg1, %arg2] : vector<1xi32>, tensor<1x1xi32> } : vector<1xi1> -> tensor<1x1xi32>
    return %1 : tensor<1x1xi32>
  }
}
