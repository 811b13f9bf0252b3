// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<1x1x1x1xui4>
// why: A dequantisation is moved past a MaxPool, which has no 4-bit form.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xui4>) -> tensor<1x1x1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<ui4>}> : () -> tensor<ui4>
    %2 = "onnx.DequantizeLinear"(%arg0, %0, %1) : (tensor<1x1x1x1xui4>, tensor<f32>, tensor<ui4>) -> tensor<1x1x1x1xf32>
    %3 = "onnx.MaxPool"(%2) <{kernel_shape = array<i64: 1, 1>}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %3 : tensor<1x1x1x1xf32>
  }
}
