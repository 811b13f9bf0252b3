// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<i2>
// input: dense<0> : tensor<1xi2>
// expect: dense<0> : tensor<1xi2>
// observed: dense<-1> : tensor<1xi2>
// why: Fused with the broadcast of its bounds, a clamp of 2-bit integers gives its lower bound.
// report: none found
module {
  func.func @main(%arg0: tensor<i2>, %arg1: tensor<1xi2>) -> tensor<1xi2> {
    %0 = stablehlo.constant dense<-1> : tensor<i2>
    %1 = stablehlo.clamp %0, %arg1, %arg0 : (tensor<i2>, tensor<1xi2>, tensor<i2>) -> tensor<1xi2>
    return %1 : tensor<1xi2>
  }
}
