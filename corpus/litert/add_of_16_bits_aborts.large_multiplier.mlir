// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<0> : tensor<ui8>
// input: dense<0> : tensor<ui8>
// why: The kernel of an add aborts on its scales, in place of refusing them.
module {
  func.func @main(%arg0: tensor<!quant.uniform<u8:f32, 3.585944e+06>>, %arg1: tensor<!quant.uniform<u8:f32, 0.059087399393320084>>) -> tensor<!quant.uniform<u8:f32, 0.004020582884550095>> {
    %0 = tfl.add(%arg0, %arg1) <{fused_activation_function = "NONE"}> : (tensor<!quant.uniform<u8:f32, 3.585944e+06>>, tensor<!quant.uniform<u8:f32, 0.059087399393320084>>) -> tensor<!quant.uniform<u8:f32, 0.004020582884550095>>
    return %0 : tensor<!quant.uniform<u8:f32, 0.004020582884550095>>
  }
}
