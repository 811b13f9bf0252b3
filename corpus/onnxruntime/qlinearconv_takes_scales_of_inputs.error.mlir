// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<2x2x1xui8>
// input: dense<1.0> : tensor<f32>
// input: dense<0.0> : tensor<2xf32>
// input: dense<0> : tensor<1x2x1xui8>
// input: dense<1.0> : tensor<f32>
// why: The weights have a scale for each input channel, and the fused convolution applies them to its output channels.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<2x2x1xui8>, %arg1: tensor<f32>, %arg2: tensor<2xf32>, %arg3: tensor<1x2x1xui8>, %arg4: tensor<f32>) -> tensor<2x1x1xui8> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg1) : (tensor<2x2x1xui8>, tensor<f32>) -> tensor<2x2x1xf32>
    %1 = "onnx.DequantizeLinear"(%arg3, %arg2) : (tensor<1x2x1xui8>, tensor<2xf32>) -> tensor<1x2x1xf32>
    %2 = "onnx.Conv"(%0, %1) : (tensor<2x2x1xf32>, tensor<1x2x1xf32>) -> tensor<2x1x1xf32>
    %3 = "onnx.QuantizeLinear"(%2, %arg4) : (tensor<2x1x1xf32>, tensor<f32>) -> tensor<2x1x1xui8>
    return %3 : tensor<2x1x1xui8>
  }
}
