// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1.9342813e+25> : tensor<f32>
// expect: dense<32767> : tensor<i16>
// observed: dense<-32768> : tensor<i16>
// why: The zero point is added to a value that has saturated in 32 bits, so a large negative number becomes the largest.
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<!quant.uniform<i16:f32, 2.2209224700927734>> {
    %0 = "tfl.quantize"(%arg0) <{qtype = tensor<!quant.uniform<i16:f32, 2.2209224700927734>>}> : (tensor<f32>) -> tensor<!quant.uniform<i16:f32, 2.2209224700927734>>
    return %0 : tensor<!quant.uniform<i16:f32, 2.2209224700927734>>
  }
}
