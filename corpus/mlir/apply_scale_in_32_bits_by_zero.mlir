// target: mlir-opt:func.func(tosa-to-linalg),tosa-to-arith{include-apply-rescale use-32-bit}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<1xi8>
// input: dense<0> : tensor<1x2x2xi32>
// input: dense<0> : tensor<1x1x1xi32>
// expect: dense<0> : tensor<1x2x2xi32>
// observed: dense<0> : tensor<1x2x2xi32>
// why: The 32-bit lowering of a product with a shift of 0 shifts by the full width, which is poison.
module {
  func.func @main(%arg0: tensor<1xi8>, %arg1: tensor<1x2x2xi32>, %arg2: tensor<1x1x1xi32>) -> tensor<1x2x2xi32> {
    %0 = "tosa.mul"(%arg1, %arg2, %arg0) : (tensor<1x2x2xi32>, tensor<1x1x1xi32>, tensor<1xi8>) -> tensor<1x2x2xi32>
    return %0 : tensor<1x2x2xi32>
  }
}
