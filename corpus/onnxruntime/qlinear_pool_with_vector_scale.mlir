// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<1x1x1xui8>
// input: dense<1.0> : tensor<1xf32>
// why: A pool is fused although its scale is a vector of one element, which the kernel refuses.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x1x1xui8>, %arg1: tensor<1xf32>) -> tensor<1x1x1xui8> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg1) : (tensor<1x1x1xui8>, tensor<1xf32>) -> tensor<1x1x1xf32>
    %1 = "onnx.AveragePool"(%0) <{kernel_shape = array<i64: 1>}> : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %2 = "onnx.QuantizeLinear"(%1, %arg1) : (tensor<1x1x1xf32>, tensor<1xf32>) -> tensor<1x1x1xui8>
    return %2 : tensor<1x1x1xui8>
  }
}
