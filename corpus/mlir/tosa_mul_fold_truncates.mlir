// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7
// verdict: miscompile
// expect: dense<8> : tensor<i32>
// observed: dense<7> : tensor<i32>
// why: The fold of a shifted product truncates, where the op rounds.
module {
  func.func @main() -> tensor<i32> {
    %0 = "tosa.const"() {value = dense<2147483646> : tensor<i32>} : () -> tensor<i32>
    %1 = "tosa.mul"(%0, %0) {shift = 59 : i8} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
