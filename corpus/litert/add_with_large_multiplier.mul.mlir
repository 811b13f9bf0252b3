// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<i8>
// input: dense<127> : tensor<i8>
// expect: dense<122> : tensor<i8>
// observed: dense<-128> : tensor<i8>
// why: The rescaled operands overflow, so a sum that should saturate at the top lands at the bottom.
module {
  func.func @main(%arg0: tensor<!quant.uniform<i8:f32, 5770862.5:-127>>, %arg1: tensor<!quant.uniform<i8:f32, 7358177.5:-18>>) -> tensor<!quant.uniform<i8:f32, 0.0079819206148386:-3>> {
    %0 = tfl.mul(%arg0, %arg1) <{fused_activation_function = "RELU_N1_TO_1"}> : (tensor<!quant.uniform<i8:f32, 5770862.5:-127>>, tensor<!quant.uniform<i8:f32, 7358177.5:-18>>) -> tensor<!quant.uniform<i8:f32, 0.0079819206148386:-3>>
    return %0 : tensor<!quant.uniform<i8:f32, 0.0079819206148386:-3>>
  }
}
