// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// reason: the worker ended with signal 11 (Segmentation fault)
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<1x1x1x1xf32>
// why: The converter crashes on a dot that contracts four dimensions out of order.
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>) -> tensor<f32> {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [3, 1, 2, 0] x [3, 0, 1, 2] : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
