// target: openvino
// options: snippets=off,shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<1x1x2xf32>
// expect: dense<[[[2.0, 5.0]]]> : tensor<1x1x2xf32>
// observed: dense<[[[4.0, 5.0]]]> : tensor<1x1x2xf32>
// why: A constant that varies along the width is folded into the weights as if it varied by channel.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<[[[1.000000e+00, 2.000000e+00]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
    %1 = "onnx.Mul"(%arg0, %0) : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
    %2 = "onnx.Conv"(%1, %0) <{pads = array<i64: 1, 0>}> : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
    return %2 : tensor<1x1x2xf32>
  }
}
