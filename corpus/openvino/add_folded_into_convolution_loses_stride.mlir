// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1xf32>
// expect: dense<0.0> : tensor<1x1x2xf32>
// observed: dense<0.0> : tensor<1x1x3xf32>
// why: An Add that broadcasts its operand before a strided convolution changes the result's size.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x1xf32>) -> tensor<1x1x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32>
    %1 = "onnx.Add"(%arg0, %0) : (tensor<1x1x1xf32>, tensor<3xf32>) -> tensor<1x1x3xf32>
    %2 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %3 = "onnx.Conv"(%1, %2) <{pads = array<i64: 1, 0>, strides = array<i64: 2>}> : (tensor<1x1x3xf32>, tensor<1x1x1xf32>) -> tensor<1x1x2xf32>
    return %3 : tensor<1x1x2xf32>
  }
}
