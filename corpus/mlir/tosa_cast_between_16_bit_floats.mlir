// target: mlir-opt:func.func(tosa-to-linalg)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<0.0> : tensor<f16>
// why: A cast between f16 and bf16 is lowered to a truncf.
module {
  func.func @main(%arg0: tensor<f16>) -> tensor<bf16> {
    %0 = "tosa.cast"(%arg0) : (tensor<f16>) -> tensor<bf16>
    return %0 : tensor<bf16>
  }
}
