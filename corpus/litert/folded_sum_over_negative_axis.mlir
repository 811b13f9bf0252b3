// target: litert
// options: xnnpack,optimize
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// expect: dense<2.0> : tensor<f32>
// observed: dense<1.0> : tensor<f32>
// why: The converter's fold leaves out an axis that is counted from the end.
module {
  func.func @main() -> tensor<f32> {
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
    %1 = "tfl.pseudo_const"() <{value = dense<[0, -1]> : tensor<2xi32>}> : () -> tensor<2xi32>
    %2 = "tfl.sum"(%0, %1) : (tensor<1x2xf32>, tensor<2xi32>) -> tensor<f32>
    return %2 : tensor<f32>
  }
}
