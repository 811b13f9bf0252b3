// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 22.1.8
// verdict: crash
// input: dense<0> : tensor<1x1x1x2x1xi32>
// input: 0 : index
// why: When a constant offset is folded, a slice that drops a dimension has its sizes put in other dimensions.
module {
  func.func @main(%arg0: tensor<1x1x1x2x1xi32>, %arg1: index) -> tensor<1x1x1x2xi32> {
    %0 = arith.constant 0 : index
    %1 = tensor.extract_slice %arg0[0, %arg1, 0, 0, %0] [1, 1, 1, 2, 1] [1, 1, 1, 1, 1] : tensor<1x1x1x2x1xi32> to tensor<1x1x1x2xi32>
    return %1 : tensor<1x1x1x2xi32>
  }
}
