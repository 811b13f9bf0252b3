// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0.0> : tensor<2xf32>
// input: dense<[0.0, 0x7FC00000]> : tensor<2xf32>
// expect: dense<1.0> : tensor<2xf32>
// observed: dense<[1.0, 0x7FC00000]> : tensor<2xf32>
// why: exp(x) ^ y becomes exp(x * y), which is NaN where the power of 0 is 1.
// like: https://github.com/tensorflow/tensorflow/issues/57757
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.exponential %arg1 : tensor<2xf32>
    %1 = stablehlo.power %0, %arg0 : tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}
