// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// expect: dense<[[[[1.0, 1.0]], [[2.0, 2.0]]]]> : tensor<1x2x1x2xf32>
// observed: dense<[[[[1.0, 2.0]], [[1.0, 2.0]]]]> : tensor<1x2x1x2xf32>
// why: next_after bitcasts a folded convolution, and the folder loses its layout.
module {
  func.func @main() -> tensor<1x2x1x2xf32> {
    %0 = stablehlo.constant dense<1.000000e+00> : tensor<1x1x2x1xf32>
    %1 = stablehlo.constant dense<[[[[1.000000e+00]], [[2.000000e+00]]]]> : tensor<1x2x1x1xf32>
    %2 = stablehlo.convolution(%0, %1) dim_numbers = [b, 1, 0, f]x[i, o, 0, 1]->[1, f, b, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x2x1xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x1x2xf32>
    %3 = chlo.next_after %2, %2 : tensor<1x2x1x2xf32>, tensor<1x2x1x2xf32> -> tensor<1x2x1x2xf32>
    return %3 : tensor<1x2x1x2xf32>
  }
}
