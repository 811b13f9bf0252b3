// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1xi2>
// why: The indices take the element size of the 2-bit operand, which the verifier refuses.
// report: none found
module {
  func.func @main(%arg0: tensor<1xi2>) -> tensor<1xi32> {
    %0:2 = chlo.top_k(%arg0, k = 1) : tensor<1xi2> -> (tensor<1xi2>, tensor<1xi32>)
    return %0#1 : tensor<1xi32>
  }
}
