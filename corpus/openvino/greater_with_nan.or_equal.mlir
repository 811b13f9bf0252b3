// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[0.0, 0.0, 0.0, 0.0, 0.0, 0x7FC00000]> : tensor<6xf32>
// input: dense<0.0> : tensor<f32>
// expect: dense<[true, true, true, true, true, false]> : tensor<6xi1>
// observed: dense<true> : tensor<6xi1>
// why: Greater is computed as not less or equal, which is true of a NaN.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<6xf32>, %arg1: tensor<f32>) -> tensor<6xi1> {
    %0 = "onnx.GreaterOrEqual"(%arg0, %arg1) : (tensor<6xf32>, tensor<f32>) -> tensor<6xi1>
    return %0 : tensor<6xi1>
  }
}
