// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<[0, 751341295]> : tensor<2xi32>
// expect: dense<[0, 851573983]> : tensor<2xi32>
// observed: dense<[0, -851573983]> : tensor<2xi32>
// why: abs(x * x) becomes x * x, although the square of an integer may wrap.
// report: https://github.com/openxla/xla/pull/41784
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<2xi32> {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<2xi32>
    %1 = stablehlo.abs %0 : tensor<2xi32>
    return %1 : tensor<2xi32>
  }
}
