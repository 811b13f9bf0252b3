// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0x7F800000> : tensor<f32>
// expect: dense<0x7F800000> : tensor<f32>
// observed: dense<0x7FC00000> : tensor<f32>
// why: The cube root of infinity is NaN.
// origin: From a sweep of the function's arguments.
func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.cbrt %arg0 : tensor<f32>
  return %0 : tensor<f32>
}
