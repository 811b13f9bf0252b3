// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// expect: dense<1.0> : tensor<f32>
// observed: dense<-1.0> : tensor<f32>
// why: The fold reads true as -1.
module {
  func.func @main() -> tensor<f32> {
    %0 = "tosa.const"() {values = dense<true> : tensor<i1>} : () -> tensor<i1>
    %1 = "tosa.cast"(%0) : (tensor<i1>) -> tensor<f32>
    return %1 : tensor<f32>
  }
}
