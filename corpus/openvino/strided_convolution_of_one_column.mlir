// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<4x1x5x3xf32>
// input: dense<1.0> : tensor<4x1x2x2xf32>
// expect: dense<4.0> : tensor<4x4x4x1xf32>
// observed: dense<[[[[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]]], [[[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]]], [[[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]]], [[[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]], [[4.0], [4.0], [2.0], [0.0]]]]> : tensor<4x4x4x1xf32>
// why: With a stride that leaves one column, the last rows miss part of their window.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<4x1x5x3xf32>, %arg1: tensor<4x1x2x2xf32>) -> tensor<4x4x4x1xf32> {
    %0 = "onnx.Conv"(%arg0, %arg1) <{strides = array<i64: 1, 3>}> : (tensor<4x1x5x3xf32>, tensor<4x1x2x2xf32>) -> tensor<4x4x4x1xf32>
    return %0 : tensor<4x4x4x1xf32>
  }
}
