// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[0.0, 0x7FC00000, 0.0]> : tensor<3xf32>
// expect: dense<0x7FC00000> : tensor<1xf32>
// observed: dense<0x7F800000> : tensor<1xf32>
// why: The exponential of NaN is infinite.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<1xf32> {
    %0 = "onnx.ReduceLogSumExp"(%arg0) : (tensor<3xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
