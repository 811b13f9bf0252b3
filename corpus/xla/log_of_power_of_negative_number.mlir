// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<1.0> : tensor<f32>
// input: dense<-1.0> : tensor<f32>
// expect: dense<0xFFC00000> : tensor<f32>
// observed: dense<0.0> : tensor<f32>
// why: log(x ^ y) becomes y * log(abs(x)), which is a number where the power is negative.
// report: https://github.com/tensorflow/tensorflow/issues/57744
module {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = stablehlo.power %arg1, %arg0 : tensor<f32>
    %1 = stablehlo.log %0 : tensor<f32>
    return %1 : tensor<f32>
  }
}
