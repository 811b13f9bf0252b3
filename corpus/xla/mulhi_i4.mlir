// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<4> : tensor<1xi4>
// expect: dense<1> : tensor<1xi4>
// observed: dense<0> : tensor<1xi4>
// why: The operands are widened to 8 bits, so the high half is that of the wider product.
// report: none found
module {
  func.func @main(%arg0: tensor<1xi4>) -> tensor<1xi4> {
    %0 = chlo.mulhi %arg0, %arg0 : tensor<1xi4>, tensor<1xi4> -> tensor<1xi4>
    return %0 : tensor<1xi4>
  }
}
