// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[[0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, -0.5, -3.4028235e+38]]]]> : tensor<1x1x3x3xf32>
// expect: dense<[[[[0, 1, 2], [3, 4, 5], [6, 7, 8]]]]> : tensor<1x1x3x3xi64>
// observed: dense<[[[[0, 1, 2], [3, 4, 5], [6, 7, 0]]]]> : tensor<1x1x3x3xi64>
// why: The index of a maximum that is the lowest float is 0.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x3x3xf32>) -> tensor<1x1x3x3xi64> {
    %0:2 = "onnx.MaxPool"(%arg0) <{kernel_shape = array<i64: 1, 1>}> : (tensor<1x1x3x3xf32>) -> (tensor<1x1x3x3xf32>, tensor<1x1x3x3xi64>)
    return %0#1 : tensor<1x1x3x3xi64>
  }
}
