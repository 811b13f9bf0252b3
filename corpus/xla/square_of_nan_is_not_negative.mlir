// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: miscompile
// input: dense<[0.0, 0.0, 0xFFC00000]> : tensor<3xf32>
// expect: dense<[true, true, false]> : tensor<3xi1>
// observed: dense<true> : tensor<3xi1>
// why: x * x >= 0 becomes true, although x may be NaN.
module {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<3xi1> {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<3xf32>
    %1 = stablehlo.constant dense<0.000000e+00> : tensor<3xf32>
    %2 = stablehlo.compare GE, %0, %1 : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
    return %2 : tensor<3xi1>
  }
}
