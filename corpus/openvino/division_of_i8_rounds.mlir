// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// expect: dense<[127, 63]> : tensor<2xi8>
// observed: dense<[127, 64]> : tensor<2xi8>
// why: The quotient of 8-bit integers is rounded to nearest, not truncated.
module attributes {onnx.opset = 18 : i64} {
  func.func @main() -> tensor<2xi8> {
    %0 = "onnx.Constant"() <{value = dense<127> : tensor<2xi8>}> : () -> tensor<2xi8>
    %1 = "onnx.Constant"() <{value = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
    %2 = "onnx.Div"(%0, %1) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
    return %2 : tensor<2xi8>
  }
}
