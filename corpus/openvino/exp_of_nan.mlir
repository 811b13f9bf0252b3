// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0x7FC00000> : tensor<f32>
// expect: dense<0x7FC00000> : tensor<f32>
// observed: dense<0x7F800000> : tensor<f32>
// why: The exponential of NaN is infinite.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "onnx.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
