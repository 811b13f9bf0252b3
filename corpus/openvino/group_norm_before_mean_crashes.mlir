// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: crash
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// why: A Mean of a value and its GroupNormalization of rank 2 crashes.
module attributes {onnx.opset = 22 : i64} {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1x1xf32>) -> tensor<1x1xf32> {
    %0 = "onnx.Abs"(%arg2) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %1 = "onnx.GroupNormalization"(%0, %arg0, %arg1) <{num_groups = 1 : i64}> : (tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
    %2 = "onnx.Mean"(%1, %0) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    return %2 : tensor<1x1xf32>
  }
}
