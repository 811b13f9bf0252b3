// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<[-1, -2]> : tensor<2xi2>
// expect: dense<[true, false]> : tensor<2xi1>
// observed: dense<false> : tensor<2xi1>
// why: A constant of 2-bit integers is misread, here by a comparison.
module {
  func.func @main(%arg0: tensor<2xi2>) -> tensor<2xi1> {
    %0 = stablehlo.constant dense<-1> : tensor<2xi2>
    %1 = stablehlo.compare EQ, %arg0, %0 : (tensor<2xi2>, tensor<2xi2>) -> tensor<2xi1>
    return %1 : tensor<2xi1>
  }
}
