// target: openvino
// options: snippets=off
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<175> : tensor<ui8>
// input: dense<3> : tensor<ui8>
// input: dense<1> : tensor<ui8>
// expect: dense<0> : tensor<ui8>
// observed: dense<58> : tensor<ui8>
// why: A Div of integers that is fused with a Mul keeps its fraction.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<ui8>, %arg1: tensor<ui8>, %arg2: tensor<ui8>) -> tensor<ui8> {
    %0 = "onnx.Div"(%arg2, %arg1) : (tensor<ui8>, tensor<ui8>) -> tensor<ui8>
    %1 = "onnx.Mul"(%0, %arg0) : (tensor<ui8>, tensor<ui8>) -> tensor<ui8>
    return %1 : tensor<ui8>
  }
}
