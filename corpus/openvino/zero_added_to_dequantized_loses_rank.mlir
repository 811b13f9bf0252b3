// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<f32>
// expect: dense<1.0> : tensor<1xf32>
// observed: dense<1.0> : tensor<f32>
// why: An Add of zeros to a dequantised value is dropped although they have a higher rank.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.QuantizeLinear"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<ui8>
    %2 = "onnx.DequantizeLinear"(%1, %0) : (tensor<ui8>, tensor<f32>) -> tensor<f32>
    %3 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %4 = "onnx.Add"(%3, %2) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
    return %4 : tensor<1xf32>
  }
}
