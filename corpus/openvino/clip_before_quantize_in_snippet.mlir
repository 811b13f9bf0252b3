// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<ui8>
// expect: dense<108> : tensor<ui8>
// observed: dense<107> : tensor<ui8>
// why: In a snippet, a clamped value is truncated as it is quantised.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<ui8>) -> tensor<ui8> {
    %0 = "onnx.Constant"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<4.950723e-02> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<128> : tensor<ui8>}> : () -> tensor<ui8>
    %3 = "onnx.DequantizeLinear"(%arg0, %1, %2) : (tensor<ui8>, tensor<f32>, tensor<ui8>) -> tensor<f32>
    %4 = "onnx.Clip"(%3, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %5 = "onnx.QuantizeLinear"(%4, %1, %2) : (tensor<f32>, tensor<f32>, tensor<ui8>) -> tensor<ui8>
    return %5 : tensor<ui8>
  }
}
