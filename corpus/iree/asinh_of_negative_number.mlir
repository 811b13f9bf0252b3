// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<-10000.0> : tensor<f32>
// expect: dense<-9.903487> : tensor<f32>
// observed: dense<0xFF800000> : tensor<f32>
// why: asinh is expanded to log(x + sqrt(x * x + 1)), which cancels to the logarithm of zero.
// origin: From a sweep of the function's arguments.
func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
  %0 = math.asinh %arg0 : tensor<f32>
  return %0 : tensor<f32>
}
