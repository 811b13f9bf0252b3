// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0.0> : tensor<3x4x3xf32>
// input: dense<0.0> : tensor<1x3x4xf32>
// expect: dense<1.0> : tensor<3x3x4xf32>
// observed: dense<-1.0> : tensor<3x3x4xf32>
// why: A constant less a convolution is fused as the convolution less the constant.
module {
  func.func @main(%arg0: tensor<3x4x3xf32>, %arg1: tensor<1x3x4xf32>) -> tensor<3x3x4xf32> {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [f, 0, b]x[i, o, 0]->[b, f, 0], window = {pad = [[0, 3]]} {batch_group_count = 1 : i64, feature_group_count = 3 : i64} : (tensor<3x4x3xf32>, tensor<1x3x4xf32>) -> tensor<3x3x4xf32>
    %1 = stablehlo.constant dense<1.000000e+00> : tensor<3x3x4xf32>
    %2 = stablehlo.subtract %1, %0 : tensor<3x3x4xf32>
    return %2 : tensor<3x3x4xf32>
  }
}
