// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0xFFC00000> : tensor<1xf32>
// input: dense<0> : tensor<1xi8>
// expect: dense<0xFFC00000> : tensor<1xf32>
// observed: dense<0.0> : tensor<1xf32>
// why: A product with a constant zero is folded to zero, although the other factor may be NaN.
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xi8>) -> tensor<1xf32> {
    %0 = "tosa.const"() {values = dense<0.000000e+00> : tensor<1xf32>} : () -> tensor<1xf32>
    %1 = "tosa.mul"(%arg0, %0, %arg1) : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
