// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<3.0> : tensor<f32>
// expect: dense<-64> : tensor<i8>
// observed: dense<127> : tensor<i8>
// why: In a snippet, a cast of ui8 to i8 saturates where it must wrap.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<i8> {
    %0 = "onnx.Constant"() <{value = dense<1.562500e-02> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.QuantizeLinear"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<ui8>
    %2 = "onnx.Cast"(%1) <{to = 3 : i64}> : (tensor<ui8>) -> tensor<i8>
    return %2 : tensor<i8>
  }
}
