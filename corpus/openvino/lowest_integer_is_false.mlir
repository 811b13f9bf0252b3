// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[0, 0, 0, 0, 0], [0, 0, 0, 5, -2147483648]]> : tensor<2x5xi32>
// expect: dense<[[false, false, false, false, false], [false, false, false, true, true]]> : tensor<2x5xi1>
// observed: dense<[[false, false, false, false, false], [false, false, false, true, false]]> : tensor<2x5xi1>
// why: The lowest i32 is cast to false.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<2x5xi32>) -> tensor<2x5xi1> {
    %0 = "onnx.Cast"(%arg0) <{to = 9 : i64}> : (tensor<2x5xi32>) -> tensor<2x5xi1>
    return %0 : tensor<2x5xi1>
  }
}
