// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// input: dense<1.0> : tensor<f32>
// expect: dense<0.7615942> : tensor<f32>
// observed: dense<1.0> : tensor<f32>
// why: A fused tanh is neither applied nor refused. The same holds for sub, mul and div.
module {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = tfl.add %arg0, %arg1 {fused_activation_function = "TANH"} : tensor<f32>
    return %0 : tensor<f32>
  }
}
