// target: mlir-opt:builtin.module(func.func(tosa-to-linalg))
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7; not on LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// expect: dense<0> : tensor<i32>
// why: For its rounding bit it shifts by one less than the amount, which for 0 is poison.
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = "tosa.arithmetic_right_shift"(%arg0, %arg1) {round = true} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}
