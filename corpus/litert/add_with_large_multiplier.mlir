// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<2x8xi8>
// input: dense<0> : tensor<2x8xi8>
// expect: dense<127> : tensor<2x8xi8>
// observed: dense<-128> : tensor<2x8xi8>
// why: The rescaled operands overflow, so a sum that should saturate at the top lands at the bottom.
module {
  func.func @main(%arg0: tensor<2x8x!quant.uniform<i8:f32, 2.238144e+06:-128>>, %arg1: tensor<2x8x!quant.uniform<i8:f32, 2145564.75:-128>>) -> tensor<2x8x!quant.uniform<i8:f32, 1298.76025390625>> {
    %0 = stablehlo.add %arg1, %arg0 : (tensor<2x8x!quant.uniform<i8:f32, 2145564.75:-128>>, tensor<2x8x!quant.uniform<i8:f32, 2.238144e+06:-128>>) -> tensor<2x8x!quant.uniform<i8:f32, 1298.76025390625>>
    return %0 : tensor<2x8x!quant.uniform<i8:f32, 1298.76025390625>>
  }
}
