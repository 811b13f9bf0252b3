// target: mlir-opt:convert-elementwise-to-linalg,one-shot-bufferize{ bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},convert-linalg-to-affine-loops,func.func(affine-super-vectorize{virtual-vector-size=8})
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<1> : tensor<1xi32>
// expect: dense<1> : tensor<1xi32>
// why: The lanes beyond the end of a loop take part in an integer division.
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %0 = arith.divui %arg0, %arg0 : tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
