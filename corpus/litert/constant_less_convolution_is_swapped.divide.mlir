// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1.0> : tensor<2x2x3xf32>
// input: dense<1.0> : tensor<1x2x6xf32>
// expect: dense<0.0> : tensor<1x2x4xf32>
// observed: dense<0x7F800000> : tensor<1x2x4xf32>
// why: A constant less a convolution is fused as the convolution less the constant.
module {
  func.func @main(%arg0: tensor<2x2x3xf32>, %arg1: tensor<1x2x6xf32>) -> tensor<1x2x4xf32> {
    %0 = stablehlo.convolution(%arg1, %arg0) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x6xf32>, tensor<2x2x3xf32>) -> tensor<1x2x4xf32>
    %1 = stablehlo.constant dense<0.000000e+00> : tensor<1x2x4xf32>
    %2 = stablehlo.divide %1, %0 : tensor<1x2x4xf32>
    return %2 : tensor<1x2x4xf32>
  }
}
