// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0x7FC00000> : tensor<f32>
// expect: dense<false> : tensor<i1>
// observed: dense<true> : tensor<i1>
// why: exp(x) >= 0 becomes true, although x may be NaN.
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<i1> {
    %0 = stablehlo.exponential %arg0 : tensor<f32>
    %1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = stablehlo.compare GE, %0, %1 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    return %2 : tensor<i1>
  }
}
