// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<4.5902718e+35> : tensor<f32>
// expect: dense<1.0> : tensor<f32>
// observed: dense<0xFFC00000> : tensor<f32>
// why: XNNPACK's logistic of a large number is NaN.
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = stablehlo.logistic %arg0 : tensor<f32>
    return %0 : tensor<f32>
  }
}
