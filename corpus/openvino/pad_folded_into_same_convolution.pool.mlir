// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1x1xf32>
// expect: dense<0.0> : tensor<1x1x3x2xf32>
// observed: dense<0.0> : tensor<1x1x2x2xf32>
// why: With dynamic shapes, a Pad before a convolution with auto_pad changes the result's size.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>) -> tensor<1x1x3x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<[0, 0, 0, 1, 0, 0, 2, 0]> : tensor<8xi64>}> : () -> tensor<8xi64>
    %1 = "onnx.Pad"(%arg0, %0) : (tensor<1x1x1x1xf32>, tensor<8xi64>) -> tensor<1x1x3x2xf32>
    %2 = "onnx.AveragePool"(%1) <{auto_pad = "SAME_LOWER", kernel_shape = array<i64: 2, 1>}> : (tensor<1x1x3x2xf32>) -> tensor<1x1x3x2xf32>
    return %2 : tensor<1x1x3x2xf32>
  }
}
