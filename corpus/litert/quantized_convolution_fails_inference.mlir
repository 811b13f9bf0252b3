// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<0> : tensor<1x1x1x1xi8>
// input: dense<0> : tensor<1x1x1x1xi8>
// why: The converter aborts as it transposes the result of a quantised convolution.
module {
  func.func @main(%arg0: tensor<1x1x1x1x!quant.uniform<i8:f32, 1.250000e-01:-128>>, %arg1: tensor<1x1x1x1x!quant.uniform<i8<-127:127>:f32:0, {0.03461845964193344}>>) -> tensor<1x1x1x1x!quant.uniform<i8:f32, 2.000000e+00:-53>> {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x1x1x!quant.uniform<i8:f32, 1.250000e-01:-128>>, tensor<1x1x1x1x!quant.uniform<i8<-127:127>:f32:0, {0.03461845964193344}>>) -> tensor<1x1x1x1x!quant.uniform<i8:f32, 2.000000e+00:-53>>
    return %0 : tensor<1x1x1x1x!quant.uniform<i8:f32, 2.000000e+00:-53>>
  }
}
