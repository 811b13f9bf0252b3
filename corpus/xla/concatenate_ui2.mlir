// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1x1xui2>
// input: dense<0> : tensor<1x1xui2>
// why: Joining 2-bit tensors fails a check in the code generator.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1xui2>, %arg1: tensor<1x1xui2>) -> tensor<1x2xui2> {
    %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<1x1xui2>, tensor<1x1xui2>) -> tensor<1x2xui2>
    return %0 : tensor<1x2xui2>
  }
}
