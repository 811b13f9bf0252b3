// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// expect: dense<[[[0, 1]]]> : tensor<1x1x2xi32>
// observed: dense<[[[1, 0]]]> : tensor<1x1x2xi32>
// why: The constant folder reads a ui64 start as negative, and clamps it to the wrong end.
// report: none found
module {
  func.func @main() -> tensor<1x1x2xi32> {
    %0 = stablehlo.constant dense<0> : tensor<1x1x2xi32>
    %1 = stablehlo.constant dense<1> : tensor<1x1x1xi32>
    %2 = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
    %3 = stablehlo.dynamic_update_slice %0, %1, %2, %2, %2 : (tensor<1x1x2xi32>, tensor<1x1x1xi32>, tensor<ui64>, tensor<ui64>, tensor<ui64>) -> tensor<1x1x2xi32>
    return %3 : tensor<1x1x2xi32>
  }
}
