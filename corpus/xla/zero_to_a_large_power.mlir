// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<[0, 16384]> : tensor<2xi32>
// input: dense<0> : tensor<2xi32>
// expect: dense<[1, 0]> : tensor<2xi32>
// observed: dense<1> : tensor<2xi32>
// why: Only the low bits of an integer exponent are read.
// report: https://github.com/jax-ml/jax/issues/5987
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = stablehlo.power %arg1, %arg0 : tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
