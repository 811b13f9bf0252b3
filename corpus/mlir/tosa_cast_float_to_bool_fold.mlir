// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// expect: dense<true> : tensor<i1>
// observed: dense<false> : tensor<i1>
// why: The fold converts a float to a signed 1-bit integer, so 1.0 gives false.
module {
  func.func @main() -> tensor<i1> {
    %0 = "tosa.const"() {values = dense<1.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "tosa.cast"(%0) : (tensor<f32>) -> tensor<i1>
    return %1 : tensor<i1>
  }
}
