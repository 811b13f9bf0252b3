// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<5> : tensor<1xui8>
// input: dense<85> : tensor<ui8>
// expect: dense<160> : tensor<1xui8>
// observed: dense<255> : tensor<1xui8>
// why: The shifted bits must be dropped, but the result saturates.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1xui8>, %arg1: tensor<ui8>) -> tensor<1xui8> {
    %0 = "onnx.BitShift"(%arg1, %arg0) <{direction = "LEFT"}> : (tensor<ui8>, tensor<1xui8>) -> tensor<1xui8>
    return %0 : tensor<1xui8>
  }
}
