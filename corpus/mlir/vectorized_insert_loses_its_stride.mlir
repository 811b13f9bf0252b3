// target: mlir-opt:transform-interpreter{entry-point=misfold.vectorize_all}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6; not on LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<1x3xi32>
// input: dense<1> : tensor<1x2xi32>
// expect: dense<[[1, 0, 1]]> : tensor<1x3xi32>
// observed: dense<[[1, 1, 0]]> : tensor<1x3xi32>
// why: An insert_slice with a stride becomes a write of neighbouring elements.
module {
  func.func @main(%arg0: tensor<1x3xi32>, %arg1: tensor<1x2xi32>) -> tensor<1x3xi32> {
    %0 = tensor.insert_slice %arg1 into %arg0[0, 0] [1, 2] [1, 2] : tensor<1x2xi32> into tensor<1x3xi32>
    return %0 : tensor<1x3xi32>
  }
}
