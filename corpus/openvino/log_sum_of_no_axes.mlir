// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.25> : tensor<f32>
// expect: dense<-1.3862944> : tensor<f32>
// observed: dense<0.25> : tensor<f32>
// why: With noop_with_empty_axes, ONNX still takes the logarithm. The input comes back as it is.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "onnx.ReduceLogSum"(%arg0) <{noop_with_empty_axes = 1 : i64}> : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
