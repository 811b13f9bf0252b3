// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// reason: Failed to find node output or a constant initializer producing output: value.
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// why: GemmTransposeFusion leaves a graph whose output no node gives.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xf32>) -> (tensor<1x1xf32>, tensor<1x1xf32>) {
    %0 = "onnx.Transpose"(%arg0) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %1 = "onnx.Gemm"(%0, %arg1) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    %2 = "onnx.Transpose"(%1) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    return %1, %2 : tensor<1x1xf32>, tensor<1x1xf32>
  }
}
