// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: miscompile
// expect: dense<true> : tensor<5xi1>
// observed: dense<[true, true, true, true, false]> : tensor<5xi1>
// why: In total order a NaN equals itself, but a constant NaN is found not to be >= itself.
module {
  func.func @main() -> tensor<5xi1> {
    %0 = stablehlo.constant dense<[0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0x7FC00000]> : tensor<5xf32>
    %1 = stablehlo.compare GE, %0, %0, TOTALORDER : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xi1>
    return %1 : tensor<5xi1>
  }
}
