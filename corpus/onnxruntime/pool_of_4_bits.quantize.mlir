// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1x1x1x1xf32>
// why: A dequantisation is moved past a MaxPool, which has no 4-bit form.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xi4> {
    %0 = "onnx.MaxPool"(%arg0) <{kernel_shape = array<i64: 1, 1>}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %1 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<0> : tensor<i4>}> : () -> tensor<i4>
    %3 = "onnx.QuantizeLinear"(%0, %1, %2) : (tensor<1x1x1x1xf32>, tensor<f32>, tensor<i4>) -> tensor<1x1x1x1xi4>
    return %3 : tensor<1x1x1x1xi4>
  }
}
