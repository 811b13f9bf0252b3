// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[0.0], [0xFF800000]]> : tensor<2x1xf32>
// expect: dense<[[0.0], [0xFF800000]]> : tensor<2x1xf32>
// observed: dense<[[0.0], [-3.4028235e+38]]> : tensor<2x1xf32>
// why: ReduceMax starts from the lowest finite value, and gives that for minus infinity.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<2x1xf32>) -> tensor<2x1xf32> {
    %0 = "onnx.ReduceMax"(%arg0) <{axes = array<i64: 1>}> : (tensor<2x1xf32>) -> tensor<2x1xf32>
    return %0 : tensor<2x1xf32>
  }
}
