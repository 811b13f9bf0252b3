// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: crash
// input: dense<0.0> : tensor<5x1xf32>
// why: A Clip of one part of an uneven Split crashes.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<5x1xf32>) -> tensor<3x1xf32> {
    %0:2 = "onnx.Split"(%arg0) <{axis = -2 : i64, num_outputs = 2 : i64}> : (tensor<5x1xf32>) -> (tensor<3x1xf32>, tensor<2x1xf32>)
    %1 = "onnx.Clip"(%0#0) : (tensor<3x1xf32>) -> tensor<3x1xf32>
    return %1 : tensor<3x1xf32>
  }
}
