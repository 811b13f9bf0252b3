// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<2x2xui8>
// input: dense<0.0> : tensor<2xf32>
// input: dense<0> : tensor<2xui8>
// why: QDQSelectorActionTransformer fuses a left operand with a zero point for each channel, which the kernel refuses.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<2x2xui8>, %arg1: tensor<2xf32>, %arg2: tensor<2xui8>) -> tensor<2x2xf32> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg1, %arg2) : (tensor<2x2xui8>, tensor<2xf32>, tensor<2xui8>) -> tensor<2x2xf32>
    %1 = "onnx.MatMul"(%0, %0) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    return %1 : tensor<2x2xf32>
  }
}
