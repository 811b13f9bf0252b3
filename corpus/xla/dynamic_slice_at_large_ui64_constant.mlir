// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<ui64>
// expect: dense<2> : tensor<1x1x1xi32>
// observed: dense<1> : tensor<1x1x1xi32>
// why: A constant start above 2^63 is read as negative, and clamped to the wrong end.
module {
  func.func @main(%arg0: tensor<ui64>) -> tensor<1x1x1xi32> {
    %0 = stablehlo.constant dense<[[[1, 2]]]> : tensor<1x1x2xi32>
    %1 = stablehlo.constant dense<18446744073709551614> : tensor<ui64>
    %2 = stablehlo.dynamic_slice %0, %arg0, %1, %1, sizes = [1, 1, 1] : (tensor<1x1x2xi32>, tensor<ui64>, tensor<ui64>, tensor<ui64>) -> tensor<1x1x1xi32>
    return %2 : tensor<1x1x1xi32>
  }
}
