// target: mlir-opt:func.func(tosa-to-linalg),math-expand-ops
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<[0.0, 0.0, 0.0, 0.0, 0x7FC00000]> : tensor<5xf32>
// expect: dense<[0.0, 0.0, 0.0, 0.0, 0x7FC00000]> : tensor<5xf32>
// observed: dense<0.0> : tensor<5xf32>
// why: The expansion of ceil converts its operand to an integer, which is poison for a NaN.
module {
  func.func @main(%arg0: tensor<5xf32>) -> tensor<5xf32> {
    %0 = "tosa.ceil"(%arg0) : (tensor<5xf32>) -> tensor<5xf32>
    return %0 : tensor<5xf32>
  }
}
