// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<-1.0> : tensor<f32>
// expect: dense<-1.0> : tensor<f32>
// observed: dense<0xFFC00000> : tensor<f32>
// why: The converter expands it to a power of a third, which is NaN below zero.
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = stablehlo.cbrt %arg0 : tensor<f32>
    return %0 : tensor<f32>
  }
}
