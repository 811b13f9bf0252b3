// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, -4.0, 0.0, 6.0, 0x7F800000]]> : tensor<3x9xf32>
// expect: dense<[[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, -4.0, 0.0, 6.0, 0x7F800000]]> : tensor<3x9xf32>
// observed: dense<[[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, -4.0, 0.0, 6.0, 0xFFC00000]]> : tensor<3x9xf32>
// why: The front end multiplies by masks, which makes NaN of an infinity.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<3x9xf32>) -> tensor<3x9xf32> {
    %0 = "onnx.Shrink"(%arg0) : (tensor<3x9xf32>) -> tensor<3x9xf32>
    return %0 : tensor<3x9xf32>
  }
}
