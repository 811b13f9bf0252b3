// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// expect: dense<0> : tensor<1xui8>
// observed: dense<0> : tensor<ui8>
// why: A Clip of a constant of one element with a scalar bound gives a scalar.
module attributes {onnx.opset = 20 : i64} {
  func.func @main() -> tensor<1xui8> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<1xui8>}> : () -> tensor<1xui8>
    %1 = "onnx.Clip"(%0) : (tensor<1xui8>) -> tensor<1xui8>
    return %1 : tensor<1xui8>
  }
}
