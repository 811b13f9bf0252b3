// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// expect: dense<[[[-34, -34, -34, -34], [-34, -34, -34, -34], [-34, -34, -34, -34]], [[-34, -34, -34, -34], [-34, -34, -34, -34], [-34, -34, -34, -34]], [[-34, -34, -128, -128], [-34, -34, -128, -128], [-34, -34, -128, -128]]]> : tensor<3x3x4xi8>
// observed: dense<[[[-34, -34, -34, -34], [-34, -34, -34, -34], [-34, -34, -34, -34]], [[-34, -34, -34, -34], [-34, -34, -34, -34], [-34, -34, -34, -34]], [[-34, -34, -128, 102], [-34, -34, -128, 102], [-34, -34, -128, 102]]]> : tensor<3x3x4xi8>
// why: A QLinearConv of constants wraps round where it must saturate.
module attributes {onnx.opset = 23 : i64} {
  func.func @main() -> tensor<3x3x4xi8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<-17> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.Constant"() <{value = dense<[[[0, 0, 0, 0]], [[0, 0, 0, 0]], [[0, 0, 108, 120]]]> : tensor<3x1x4xi8>}> : () -> tensor<3x1x4xi8>
    %3 = "onnx.Constant"() <{value = dense<1> : tensor<ui8>}> : () -> tensor<ui8>
    %4 = "onnx.Constant"() <{value = dense<0> : tensor<3x1x1xui8>}> : () -> tensor<3x1x1xui8>
    %5 = "onnx.QLinearConv"(%2, %0, %1, %4, %0, %3, %0, %1) : (tensor<3x1x4xi8>, tensor<f32>, tensor<i8>, tensor<3x1x1xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<i8>) -> tensor<3x3x4xi8>
    return %5 : tensor<3x3x4xi8>
  }
}
