// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<1x1xi2>
// input: dense<0> : tensor<1x1xi2>
// expect: dense<0> : tensor<1x1xi2>
// observed: dense<-1> : tensor<1x1xi2>
// why: In a map, a negative 2-bit constant is taken for the greater.
module {
  func.func @main(%arg0: tensor<1x1xi2>, %arg1: tensor<1x1xi2>) -> tensor<1x1xi2> {
    %0 = "stablehlo.map"(%arg0, %arg1) <{dimensions = array<i64: 0, 1>}> ({
    ^bb0(%arg2: tensor<i2>, %arg3: tensor<i2>):
      %1 = stablehlo.constant dense<-1> : tensor<i2>
      %2 = stablehlo.maximum %1, %arg3 : tensor<i2>
      stablehlo.return %2 : tensor<i2>
    }) : (tensor<1x1xi2>, tensor<1x1xi2>) -> tensor<1x1xi2>
    return %0 : tensor<1x1xi2>
  }
}
