// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<1.0> : tensor<1x4x1xf32>
// input: dense<0.0> : tensor<1x4x4xf32>
// expect: dense<0.0> : tensor<1x4x1xf32>
// observed: dense<[[[0.0], [0.0], [0.0], [-1.03794394e+33]]]> : tensor<1x4x1xf32>
// why: Negative low padding makes the convolution read outside its operand.
// report: https://github.com/openxla/xla/issues/48713
module {
  func.func @main(%arg0: tensor<1x4x1xf32>, %arg1: tensor<1x4x4xf32>) -> tensor<1x4x1xf32> {
    %0 = stablehlo.convolution(%arg1, %arg0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[-2, 2]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x4xf32>, tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
    return %0 : tensor<1x4x1xf32>
  }
}
