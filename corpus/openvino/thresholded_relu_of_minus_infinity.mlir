// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[0.0, 0xFF800000]> : tensor<2xf32>
// expect: dense<0.0> : tensor<2xf32>
// observed: dense<[0.0, 0xFFC00000]> : tensor<2xf32>
// why: The front end multiplies by a mask, which makes NaN of minus infinity.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "onnx.ThresholdedRelu"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
