// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<1.0e20> : tensor<f32>
// why: The sine of 1e20 is minus infinity.
// origin: From a sweep of the function's arguments.
func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.sine %arg0 : tensor<f32>
  return %0 : tensor<f32>
}
