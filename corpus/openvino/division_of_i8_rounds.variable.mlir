// target: openvino
// options: snippets=off
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[1, 2, 3]> : tensor<3xi8>
// input: dense<[3, 2, 2]> : tensor<3xi8>
// expect: dense<[0, 1, 1]> : tensor<3xi8>
// observed: dense<[0, 1, 2]> : tensor<3xi8>
// why: The quotient of 8-bit integers is rounded to nearest, not truncated.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<3xi8>, %arg1: tensor<3xi8>) -> tensor<3xi8> {
    %0 = "onnx.Div"(%arg0, %arg1) : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
    return %0 : tensor<3xi8>
  }
}
