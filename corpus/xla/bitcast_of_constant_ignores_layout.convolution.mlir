// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: miscompile
// expect: dense<[[[-1.4013e-45], [-1.4013e-45]], [[1.4013e-45], [1.4013e-45]]]> : tensor<2x2x1xf32>
// observed: dense<[[[-1.4013e-45], [1.4013e-45]], [[-1.4013e-45], [1.4013e-45]]]> : tensor<2x2x1xf32>
// why: next_after bitcasts a folded convolution, and the folder loses its layout.
module {
  func.func @main() -> tensor<2x2x1xf32> {
    %0 = stablehlo.constant dense<1.000000e+00> : tensor<1x1x2xf32>
    %1 = stablehlo.constant dense<[[[-1.000000e+00, 2.000000e+00]]]> : tensor<1x1x2xf32>
    %2 = stablehlo.convolution(%0, %1) dim_numbers = [f, 0, b]x[0, i, o]->[f, b, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> tensor<2x2x1xf32>
    %3 = stablehlo.constant dense<0.000000e+00> : tensor<2x2x1xf32>
    %4 = chlo.next_after %3, %2 : tensor<2x2x1xf32>, tensor<2x2x1xf32> -> tensor<2x2x1xf32>
    return %4 : tensor<2x2x1xf32>
  }
}
