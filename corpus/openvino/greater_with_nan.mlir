// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<3xf32>
// input: dense<[0.0, 0.0, 0x7FC00000]> : tensor<3xf32>
// expect: dense<false> : tensor<3xi1>
// observed: dense<[false, false, true]> : tensor<3xi1>
// why: Greater is computed as not less or equal, which is true of a NaN.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xi1> {
    %0 = "onnx.Greater"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
    return %0 : tensor<3xi1>
  }
}
