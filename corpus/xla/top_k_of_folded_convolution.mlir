// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: miscompile
// expect: dense<[[[0, 1], [0, 1]]]> : tensor<1x2x2xi32>
// observed: dense<[[[0, 1], [1, 0]]]> : tensor<1x2x2xi32>
// why: top_k of a convolution that is folded to a constant gives the wrong indices.
module {
  func.func @main() -> tensor<1x2x2xi32> {
    %0 = stablehlo.constant dense<1.000000e+00> : tensor<1x1x1xbf16>
    %1 = stablehlo.constant dense<1.000000e+00> : tensor<2x1x1xbf16>
    %2 = stablehlo.convolution(%0, %1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {pad = [[0, 2]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x1xbf16>, tensor<2x1x1xbf16>) -> tensor<1x2x3xbf16>
    %3:2 = chlo.top_k(%2, k = 2) : tensor<1x2x3xbf16> -> (tensor<1x2x2xbf16>, tensor<1x2x2xi32>)
    return %3#1 : tensor<1x2x2xi32>
  }
}
