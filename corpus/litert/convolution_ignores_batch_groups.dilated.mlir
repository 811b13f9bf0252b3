// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0.0> : tensor<3x1x2x3xf32>
// expect: dense<0.0> : tensor<1x1x4x3xf32>
// observed: dense<0.0> : tensor<3x1x4x3xf32>
// why: The converter drops batch_group_count, and the result has another shape.
module {
  func.func @main(%arg0: tensor<3x1x2x3xf32>) -> tensor<1x1x4x3xf32> {
    %0 = stablehlo.constant dense<0.000000e+00> : tensor<1x1x3x3xf32>
    %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {lhs_dilate = [1, 3]} {batch_group_count = 3 : i64, feature_group_count = 1 : i64} : (tensor<3x1x2x3xf32>, tensor<1x1x3x3xf32>) -> tensor<1x1x4x3xf32>
    return %1 : tensor<1x1x4x3xf32>
  }
}
