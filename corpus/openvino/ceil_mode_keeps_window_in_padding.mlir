// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x2x1xf32>
// expect: dense<0.0> : tensor<1x1x1x1xf32>
// observed: dense<[[[[0.0], [-3.40282347E+38]]]]> : tensor<1x1x2x1xf32>
// why: From opset 22, a window that would start past the input is left out. It is kept, and gives the lowest value.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "onnx.MaxPool"(%arg0) <{ceil_mode = 1 : i64, kernel_shape = array<i64: 1, 1>, strides = array<i64: 2, 1>}> : (tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32>
    return %0 : tensor<1x1x1x1xf32>
  }
}
