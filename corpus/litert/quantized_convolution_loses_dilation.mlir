// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[[[[1, 2, 3]], [[4, 5, 6]], [[7, 8, 9]]], [[[10, 11, 12]], [[13, 14, 15]], [[16, 17, 18]]]]> : tensor<2x3x1x3xi8>
// expect: dense<[[[[-74, -74, -74]]], [[[-59, -59, -59]]]]> : tensor<2x1x1x3xi8>
// observed: dense<[[[[-76, -76, -76]]], [[[-62, -62, -62]]]]> : tensor<2x1x1x3xi8>
// why: The converter drops the window's dilation from a quantised convolution.
module {
  func.func @main(%arg0: tensor<2x3x1x3x!quant.uniform<i8:f32, 7.812500e-03:127>>) -> tensor<2x1x1x3x!quant.uniform<i8:f32, 0.19917486608028412:127>> {
    %0 = "stablehlo.constant"() <{value = dense<126> : tensor<2x1x3x3xi8>}> : () -> tensor<2x1x3x3x!quant.uniform<i8<-127:127>:f32:3, {0.05554521083831787,0.05554521083831787,0.05554521083831787}>>
    %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [3, 1], rhs_dilate = [2, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x3x1x3x!quant.uniform<i8:f32, 7.812500e-03:127>>, tensor<2x1x3x3x!quant.uniform<i8<-127:127>:f32:3, {0.05554521083831787,0.05554521083831787,0.05554521083831787}>>) -> tensor<2x1x1x3x!quant.uniform<i8:f32, 0.19917486608028412:127>>
    return %1 : tensor<2x1x1x3x!quant.uniform<i8:f32, 0.19917486608028412:127>>
  }
}
