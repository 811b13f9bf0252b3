// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<-127> : tensor<i8>
// input: dense<0> : tensor<i8>
// expect: dense<96> : tensor<i8>
// observed: dense<98> : tensor<i8>
// why: The operand with the smaller scale is rounded away before the difference is squared.
module {
  func.func @main(%arg0: tensor<!quant.uniform<i8:f32, 246.7506866455078:-128>>, %arg1: tensor<!quant.uniform<i8:f32, 0.005822465289384127:-128>>) -> tensor<!quant.uniform<i8:f32, 269.7091064453125:-128>> {
    %0 = tfl.squared_difference(%arg0, %arg1) : (tensor<!quant.uniform<i8:f32, 246.7506866455078:-128>>, tensor<!quant.uniform<i8:f32, 0.005822465289384127:-128>>) -> tensor<!quant.uniform<i8:f32, 269.7091064453125:-128>>
    return %0 : tensor<!quant.uniform<i8:f32, 269.7091064453125:-128>>
  }
}
