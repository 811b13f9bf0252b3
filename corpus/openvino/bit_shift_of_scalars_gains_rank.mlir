// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<ui8>
// input: dense<0> : tensor<ui8>
// expect: dense<0> : tensor<ui8>
// observed: dense<0> : tensor<1xui8>
// why: A BitShift of two scalars gives a vector.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<ui8>, %arg1: tensor<ui8>) -> tensor<ui8> {
    %0 = "onnx.BitShift"(%arg0, %arg1) <{direction = "RIGHT"}> : (tensor<ui8>, tensor<ui8>) -> tensor<ui8>
    return %0 : tensor<ui8>
  }
}
