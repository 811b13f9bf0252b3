// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<ui8>
// input: dense<252> : tensor<ui8>
// expect: dense<0> : tensor<ui8>
// observed: dense<1> : tensor<ui8>
// why: The quantised quotient of zero is one step, not zero.
module {
  func.func @main(%arg0: tensor<!quant.uniform<u8:f32, 0.004331320524215698>>, %arg1: tensor<!quant.uniform<u8:f32, 0.015855370089411736>>) -> tensor<!quant.uniform<u8:f32, 0.004331320524215698>> {
    %0 = tfl.div(%arg0, %arg1) <{fused_activation_function = "NONE"}> : (tensor<!quant.uniform<u8:f32, 0.004331320524215698>>, tensor<!quant.uniform<u8:f32, 0.015855370089411736>>) -> tensor<!quant.uniform<u8:f32, 0.004331320524215698>>
    return %0 : tensor<!quant.uniform<u8:f32, 0.004331320524215698>>
  }
}
