// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<0> : tensor<i16>
// input: dense<0> : tensor<i16>
// why: The kernel of a 16-bit add aborts on its scales, in place of refusing them.
module {
  func.func @main(%arg0: tensor<!quant.uniform<i16:f32, 548.6204223632812>>, %arg1: tensor<!quant.uniform<i16:f32, 8.266929216915742e-05>>) -> tensor<!quant.uniform<i16:f32, 0.00019777049601543695>> {
    %0 = tfl.add(%arg0, %arg1) <{fused_activation_function = "RELU6"}> : (tensor<!quant.uniform<i16:f32, 548.6204223632812>>, tensor<!quant.uniform<i16:f32, 8.266929216915742e-05>>) -> tensor<!quant.uniform<i16:f32, 0.00019777049601543695>>
    return %0 : tensor<!quant.uniform<i16:f32, 0.00019777049601543695>>
  }
}
