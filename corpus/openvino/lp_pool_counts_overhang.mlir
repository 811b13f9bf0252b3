// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<1x1x1x5xf32>
// expect: dense<[[[[1.4142135, 1.4142135, 1.0]]]]> : tensor<1x1x1x3xf32>
// observed: dense<1.4142135> : tensor<1x1x1x3xf32>
// why: In ceil mode, a window that hangs over the end is scaled as if it were whole.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x1x5xf32>) -> tensor<1x1x1x3xf32> {
    %0 = "onnx.LpPool"(%arg0) <{ceil_mode = 1 : i64, kernel_shape = array<i64: 1, 2>, strides = array<i64: 1, 2>}> : (tensor<1x1x1x5xf32>) -> tensor<1x1x1x3xf32>
    return %0 : tensor<1x1x1x3xf32>
  }
}
