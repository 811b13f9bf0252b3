// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<-2.1474836e+09> : tensor<f32>
// expect: dense<0.9713102> : tensor<f32>
// observed: dense<-523.8447> : tensor<f32>
// why: XNNPACK's sine of a large number is far outside [-1, 1].
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = stablehlo.sine %arg0 : tensor<f32>
    return %0 : tensor<f32>
  }
}
