// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<1x1x1x1xui8>
// input: dense<1.0> : tensor<f32>
// input: dense<1.0> : tensor<f32>
// why: QDQSelectorActionTransformer copies dilations to a QLinearAveragePool, which has no such attribute.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xui8>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<1x1x1x1xui8> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg1) : (tensor<1x1x1x1xui8>, tensor<f32>) -> tensor<1x1x1x1xf32>
    %1 = "onnx.AveragePool"(%0) <{dilations = array<i64: 1, 1>, kernel_shape = array<i64: 1, 1>}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %2 = "onnx.QuantizeLinear"(%1, %arg2) : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1xui8>
    return %2 : tensor<1x1x1x1xui8>
  }
}
