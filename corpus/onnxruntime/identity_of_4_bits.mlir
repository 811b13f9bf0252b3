// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<ui4>
// why: A pair of conversions is replaced by an Identity, which has no 4-bit kernel.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<ui4>) -> tensor<ui4> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<ui4>}> : () -> tensor<ui4>
    %2 = "onnx.DequantizeLinear"(%arg0, %0, %1) : (tensor<ui4>, tensor<f32>, tensor<ui4>) -> tensor<f32>
    %3 = "onnx.QuantizeLinear"(%2, %0, %1) : (tensor<f32>, tensor<f32>, tensor<ui4>) -> tensor<ui4>
    return %3 : tensor<ui4>
  }
}
