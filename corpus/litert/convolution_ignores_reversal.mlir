// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1.0> : tensor<1x2x1x2xf32>
// input: dense<[[[[1.0], [2.0]], [[3.0], [4.0]]]]> : tensor<1x2x2x1xf32>
// expect: dense<3.0> : tensor<1x2x1x1xf32>
// observed: dense<7.0> : tensor<1x2x1x1xf32>
// why: The converter drops the window's reversal.
module {
  func.func @main(%arg0: tensor<1x2x1x2xf32>, %arg1: tensor<1x2x2x1xf32>) -> tensor<1x2x1x1xf32> {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[0, 0], [1, 0]], reverse = [false, true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x1x2xf32>, tensor<1x2x2x1xf32>) -> tensor<1x2x1x1xf32>
    return %0 : tensor<1x2x1x1xf32>
  }
}
