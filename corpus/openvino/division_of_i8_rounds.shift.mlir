// target: openvino
// options: snippets=off,shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<13> : tensor<ui8>
// input: dense<3> : tensor<1xui8>
// expect: dense<1> : tensor<1xui8>
// observed: dense<2> : tensor<1xui8>
// why: The quotient of 8-bit integers is rounded to nearest, not truncated.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<ui8>, %arg1: tensor<1xui8>) -> tensor<1xui8> {
    %0 = "onnx.BitShift"(%arg0, %arg1) <{direction = "RIGHT"}> : (tensor<ui8>, tensor<1xui8>) -> tensor<1xui8>
    return %0 : tensor<1xui8>
  }
}
