// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<1.0> : tensor<2x3xf32>
// expect: dense<98304.0> : tensor<1xf32>
// observed: dense<98208.0> : tensor<1xf32>
// why: When the library fuses a dot with the reduction of its result, rows from 32,768 on get the values of others.
// report: https://github.com/jax-ml/jax/issues/39103
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<1xf32> {
    %0 = stablehlo.iota dim = 0 : tensor<39738x3xf32>
    %1 = stablehlo.dot_general %arg0, %0, contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<39738x3xf32>) -> tensor<2x39738xf32>
    %2 = stablehlo.constant dense<0.0> : tensor<f32>
    %3 = stablehlo.reduce(%1 init: %2) applies stablehlo.maximum across dimensions = [0] : (tensor<2x39738xf32>, tensor<f32>) -> tensor<39738xf32>
    %4 = stablehlo.slice %3 [32768:32769] : (tensor<39738xf32>) -> tensor<1xf32>
    return %4 : tensor<1xf32>
  }
}
