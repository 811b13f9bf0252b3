// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<0.0> : tensor<8xf32>
// input: dense<0.0> : tensor<1x1x4x2xf32>
// why: The converter crashes on the product of two vectors, one of which is reshaped from four dimensions.
module {
  func.func @main(%arg0: tensor<8xf32>, %arg1: tensor<1x1x4x2xf32>) -> tensor<f32> {
    %0 = stablehlo.reshape %arg1 : (tensor<1x1x4x2xf32>) -> tensor<8xf32>
    %1 = stablehlo.dot_general %0, %arg0, contracting_dims = [0] x [0] : (tensor<8xf32>, tensor<8xf32>) -> tensor<f32>
    return %1 : tensor<f32>
  }
}
