// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<189> : tensor<1xui8>
// input: dense<6> : tensor<ui8>
// expect: dense<31> : tensor<1xui8>
// observed: dense<32> : tensor<1xui8>
// why: The quotient of 8-bit integers is rounded to nearest, not truncated.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1xui8>, %arg1: tensor<ui8>) -> tensor<1xui8> {
    %0 = "onnx.Div"(%arg0, %arg1) : (tensor<1xui8>, tensor<ui8>) -> tensor<1xui8>
    return %0 : tensor<1xui8>
  }
}
