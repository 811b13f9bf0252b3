// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<[[[[1.0, 2.0, 3.0, 4.0, 5.0]], [[6.0, 7.0, 8.0, 9.0, 10.0]]]]> : tensor<1x2x1x5xf32>
// input: dense<[[[[1.0, 2.0, 3.0, 4.0, 5.0]], [[6.0, 7.0, 8.0, 9.0, 10.0]]]]> : tensor<1x2x1x5xf32>
// expect: dense<[[[[12.0], [28.0], [48.0], [72.0], [100.0]]]]> : tensor<1x1x5x1xf32>
// observed: dense<[[[[37.0], [53.0], [73.0], [97.0], [125.0]]]]> : tensor<1x1x5x1xf32>
// why: A convolution that is simplified to a product loses the reversal of its window.
// report: none found
module {
  func.func @main(%arg0: tensor<1x2x1x5xf32>, %arg1: tensor<1x2x1x5xf32>) -> tensor<1x1x5x1xf32> {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 1, 0, f]x[0, 1, i, o]->[b, 1, f, 0], window = {reverse = [true, true]} {batch_group_count = 1 : i64, feature_group_count = 5 : i64} : (tensor<1x2x1x5xf32>, tensor<1x2x1x5xf32>) -> tensor<1x1x5x1xf32>
    return %0 : tensor<1x1x5x1xf32>
  }
}
