// target: mlir-opt:arith-expand
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<0.0> : tensor<3x2xf32>
// input: dense<[[0.0, 0.0], [0.0, 0.0], [0.0, -0.0]]> : tensor<3x2xf32>
// expect: dense<[[0.0, 0.0], [0.0, 0.0], [0.0, -0.0]]> : tensor<3x2xf32>
// observed: dense<0.0> : tensor<3x2xf32>
// why: The expansion compares, and so does not put -0.0 below 0.0.
module {
  func.func @main(%arg0: tensor<3x2xf32>, %arg1: tensor<3x2xf32>) -> tensor<3x2xf32> {
    %0 = arith.minimumf %arg1, %arg0 : tensor<3x2xf32>
    return %0 : tensor<3x2xf32>
  }
}
