// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<-1> : tensor<i4>
// expect: dense<4> : tensor<i4>
// observed: dense<-8> : tensor<i4>
// why: The operand is sign-extended to 8 bits before its bits are counted.
// report: none found
module {
  func.func @main(%arg0: tensor<i4>) -> tensor<i4> {
    %0 = stablehlo.popcnt %arg0 : tensor<i4>
    return %0 : tensor<i4>
  }
}
