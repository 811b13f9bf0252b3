// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// expect: dense<true> : tensor<1xi1>
// observed: dense<false> : tensor<1xi1>
// why: On i1, add is or. Folded, true + true gives false.
// like: https://github.com/openxla/stablehlo/issues/2630
module {
  func.func @main() -> tensor<1xi1> {
    %0 = stablehlo.constant dense<true> : tensor<1xi1>
    %1 = stablehlo.add %0, %0 : tensor<1xi1>
    return %1 : tensor<1xi1>
  }
}
