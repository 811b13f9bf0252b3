// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<-1.0> : tensor<f32>
// input: dense<3.0> : tensor<f32>
// expect: dense<-1.0> : tensor<f32>
// observed: dense<0x7FC00000> : tensor<f32>
// why: A power is expanded to exp(y * log(x)), which is NaN for a negative base and a whole exponent.
// origin: From a sweep of the function's arguments.
func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.power %arg0, %arg1 : tensor<f32>
  return %0 : tensor<f32>
}
