// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<3x3x2xi8>
// expect: dense<64> : tensor<3x3x2xi8>
// observed: dense<[[[-128, -128], [-128, -128], [-128, -128]], [[-128, -128], [-128, -128], [-128, -128]], [[-128, -128], [-128, -128], [64, 64]]]> : tensor<3x3x2xi8>
// why: The rescaled operands overflow, so a sum that should saturate at the top lands at the bottom.
module {
  func.func @main(%arg0: tensor<3x3x2x!quant.uniform<i8:f32, 24.29336166381836:-109>>) -> tensor<3x3x2x!quant.uniform<i8:f32, 3.125000e-02:-128>> {
    %0 = tfl.add(%arg0, %arg0) <{fused_activation_function = "RELU6"}> : (tensor<3x3x2x!quant.uniform<i8:f32, 24.29336166381836:-109>>, tensor<3x3x2x!quant.uniform<i8:f32, 24.29336166381836:-109>>) -> tensor<3x3x2x!quant.uniform<i8:f32, 3.125000e-02:-128>>
    return %0 : tensor<3x3x2x!quant.uniform<i8:f32, 3.125000e-02:-128>>
  }
}
