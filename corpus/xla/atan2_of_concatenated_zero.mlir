// target: xla
// versions: reproduces on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0.0> : tensor<1xf32>
// expect: dense<0.0> : tensor<2xf32>
// observed: dense<[0x7FC00000, 0.0]> : tensor<2xf32>
// why: Fused with a concatenation, atan2 of two constant zeros gives NaN.
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<2xf32> {
    %0 = stablehlo.constant dense<0.000000e+00> : tensor<1xf32>
    %1 = stablehlo.concatenate %0, %arg0, dim = 0 : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
    %2 = stablehlo.atan2 %1, %1 : tensor<2xf32>
    return %2 : tensor<2xf32>
  }
}
