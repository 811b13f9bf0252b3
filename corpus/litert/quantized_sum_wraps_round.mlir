// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[[0, 32767]]> : tensor<1x2xi16>
// input: dense<[0, 1]> : tensor<2xi32>
// expect: dense<32767> : tensor<i16>
// observed: dense<-32768> : tensor<i16>
// why: A 16-bit sum that should saturate at the top lands at the bottom.
module {
  func.func @main(%arg0: tensor<1x2x!quant.uniform<i16:f32, 262.1379089355469>>, %arg1: tensor<2xi32>) -> tensor<!quant.uniform<i16:f32, 3.3226246159756556e-05>> {
    %0 = "tfl.sum"(%arg0, %arg1) : (tensor<1x2x!quant.uniform<i16:f32, 262.1379089355469>>, tensor<2xi32>) -> tensor<!quant.uniform<i16:f32, 3.3226246159756556e-05>>
    return %0 : tensor<!quant.uniform<i16:f32, 3.3226246159756556e-05>>
  }
}
