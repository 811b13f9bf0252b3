// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0602798> : tensor<f32>
// expect: dense<249> : tensor<ui8>
// observed: dense<255> : tensor<ui8>
// why: A cast to ui8 and back is dropped before a QuantizeLinear, although it truncates.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<ui8> {
    %0 = "onnx.Cast"(%arg0) <{to = 2 : i64}> : (tensor<f32>) -> tensor<ui8>
    %1 = "onnx.Cast"(%0) <{to = 1 : i64}> : (tensor<ui8>) -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<4.011214e-03> : tensor<f32>}> : () -> tensor<f32>
    %3 = "onnx.QuantizeLinear"(%1, %2) : (tensor<f32>, tensor<f32>) -> tensor<ui8>
    return %3 : tensor<ui8>
  }
}
