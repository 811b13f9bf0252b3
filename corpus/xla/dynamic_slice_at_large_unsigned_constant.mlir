// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<[1, 2]> : tensor<2xi32>
// expect: dense<2> : tensor<1xi32>
// observed: dense<1> : tensor<1xi32>
// why: A constant unsigned start is read as negative, and clamped to the wrong end.
// report: https://github.com/openxla/xla/issues/48717
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<1xi32> {
    %0 = stablehlo.constant dense<254> : tensor<ui8>
    %1 = stablehlo.dynamic_slice %arg0, %0, sizes = [1] : (tensor<2xi32>, tensor<ui8>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
