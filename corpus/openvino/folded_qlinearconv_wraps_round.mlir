// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// expect: dense<127> : tensor<1x1x1xi8>
// observed: dense<-128> : tensor<1x1x1xi8>
// why: A QLinearConv of constants wraps round where it must saturate.
module attributes {onnx.opset = 23 : i64} {
  func.func @main() -> tensor<1x1x1xi8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<-128> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.Constant"() <{value = dense<0> : tensor<1x1x1xi8>}> : () -> tensor<1x1x1xi8>
    %3 = "onnx.QLinearConv"(%2, %0, %1, %2, %0, %1, %0, %1) : (tensor<1x1x1xi8>, tensor<f32>, tensor<i8>, tensor<1x1x1xi8>, tensor<f32>, tensor<i8>, tensor<f32>, tensor<i8>) -> tensor<1x1x1xi8>
    return %3 : tensor<1x1x1xi8>
  }
}
