// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xi32>
// expect: dense<1> : tensor<1x1x2xi32>
// observed: dense<[[[1, 2]]]> : tensor<1x1x2xi32>
// why: When a constant offset is folded, a slice that drops a dimension has its sizes put in other dimensions.
module {
  func.func @main(%arg0: tensor<1x1x2x2xi32>) -> tensor<1x1x2xi32> {
    %0 = arith.constant 0 : index
    %1 = tensor.extract_slice %arg0[0, 0, %0, 0] [1, 1, 2, 1] [0, 0, 0, 1] : tensor<1x1x2x2xi32> to tensor<1x1x2xi32>
    return %1 : tensor<1x1x2xi32>
  }
}
