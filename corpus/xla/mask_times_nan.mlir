// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<0x7FC00000> : tensor<f32>
// input: dense<false> : tensor<i1>
// expect: dense<0x7FC00000> : tensor<f32>
// observed: dense<0.0> : tensor<f32>
// why: A product with a converted boolean becomes a select, so that zero times NaN gives zero.
// report: https://github.com/jax-ml/jax/issues/12233
module {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
    %0 = stablehlo.convert %arg1 : (tensor<i1>) -> tensor<f32>
    %1 = stablehlo.multiply %arg0, %0 : tensor<f32>
    return %1 : tensor<f32>
  }
}
