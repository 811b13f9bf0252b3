// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0.0> : tensor<4x1x1x1xf32>
// input: dense<0.0> : tensor<4x1x1x2xf32>
// expect: dense<0.0> : tensor<1x4x1x2xf32>
// observed: dense<0.0> : tensor<4x4x1x2xf32>
// why: The converter drops batch_group_count, and the result has another shape.
module {
  func.func @main(%arg0: tensor<4x1x1x1xf32>, %arg1: tensor<4x1x1x2xf32>) -> tensor<1x4x1x2xf32> {
    %0 = stablehlo.convolution(%arg1, %arg0) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {} {batch_group_count = 4 : i64, feature_group_count = 1 : i64} : (tensor<4x1x1x2xf32>, tensor<4x1x1x1xf32>) -> tensor<1x4x1x2xf32>
    return %0 : tensor<1x4x1x2xf32>
  }
}
