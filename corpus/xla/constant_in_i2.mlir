// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<[[false, false], [false, true]]> : tensor<2x2xi1>
// input: dense<0> : tensor<i2>
// expect: dense<[0, -2]> : tensor<2xi2>
// observed: dense<0> : tensor<2xi2>
// why: A constant of 2-bit integers is misread, here by a select that is fused into a sum.
module {
  func.func @main(%arg0: tensor<2x2xi1>, %arg1: tensor<i2>) -> tensor<2xi2> {
    %0 = stablehlo.constant dense<-2> : tensor<2x2xi2>
    %1 = stablehlo.constant dense<0> : tensor<2x2xi2>
    %2 = stablehlo.select %arg0, %0, %1 : tensor<2x2xi1>, tensor<2x2xi2>
    %3 = stablehlo.reduce(%2 init: %arg1) applies stablehlo.add across dimensions = [0] : (tensor<2x2xi2>, tensor<i2>) -> tensor<2xi2>
    return %3 : tensor<2xi2>
  }
}
