// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<i32>
// expect: dense<1> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: Two clamps to [1, 3] and [-2, 3] become one that lets 0 through.
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "tosa.clamp"(%arg0) {max_fp = 3.000000e+00 : f32, max_int = 3 : i64, min_fp = 1.000000e+00 : f32, min_int = 1 : i64} : (tensor<i32>) -> tensor<i32>
    %1 = "tosa.clamp"(%0) {max_fp = 3.000000e+00 : f32, max_int = 3 : i64, min_fp = -2.000000e+00 : f32, min_int = -2 : i64} : (tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
