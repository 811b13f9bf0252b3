// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<false> : tensor<i1>
// expect: dense<0xFFC00000> : tensor<f32>
// observed: dense<0.0> : tensor<f32>
// why: The division by a constant first becomes a product with its reciprocal.
module {
  func.func @main(%arg0: tensor<i1>) -> tensor<f32> {
    %0 = stablehlo.convert %arg0 : (tensor<i1>) -> tensor<f32>
    %1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = stablehlo.divide %0, %1 : tensor<f32>
    return %2 : tensor<f32>
  }
}
