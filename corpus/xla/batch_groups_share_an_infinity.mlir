// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0.0> : tensor<2x1x1x2xf32>
// input: dense<[[[[0.0]]], [[[0xFF800000]]], [[[0.0]]], [[[0.0]]]]> : tensor<4x1x1x1xf32>
// expect: dense<[[[[0.0, 0.0]], [[0xFFC00000, 0xFFC00000]], [[0.0, 0.0]], [[0.0, 0.0]]]]> : tensor<1x4x1x2xf32>
// observed: dense<[[[[0.0, 0.0]], [[0xFFC00000, 0xFFC00000]], [[0.0, 0.0]], [[0xFFC00000, 0xFFC00000]]]]> : tensor<1x4x1x2xf32>
// why: An infinity in the kernel of one batch group gives NaN in another.
// report: none found
module {
  func.func @main(%arg0: tensor<2x1x1x2xf32>, %arg1: tensor<4x1x1x1xf32>) -> tensor<1x4x1x2xf32> {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<2x1x1x2xf32>, tensor<4x1x1x1xf32>) -> tensor<1x4x1x2xf32>
    return %0 : tensor<1x4x1x2xf32>
  }
}
