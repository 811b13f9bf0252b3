// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1x1xf32>
// expect: dense<0.0> : tensor<1x1x2x1xf32>
// observed: dense<0.0> : tensor<1x1x1x1xf32>
// why: A convolution whose batch is not its first dimension is converted to one of another shape.
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>) -> tensor<1x1x2x1xf32> {
    %0 = stablehlo.constant dense<0.000000e+00> : tensor<1x1x1x2xf32>
    %1 = stablehlo.convolution(%0, %arg0) dim_numbers = [0, f, b, 1]x[i, o, 0, 1]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x1x2xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x2x1xf32>
    return %1 : tensor<1x1x2x1xf32>
  }
}
