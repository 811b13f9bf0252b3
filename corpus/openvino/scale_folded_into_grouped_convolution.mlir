// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<1x2x1x2xf32>
// input: dense<1.0> : tensor<2x1x1x2xf32>
// expect: dense<[[[[3.0, 2.0]], [[3.0, 2.0]]]]> : tensor<1x2x1x2xf32>
// observed: dense<[[[[3.0, 1.0]], [[3.0, 1.0]]]]> : tensor<1x2x1x2xf32>
// why: A constant that varies along the width is folded into the weights as if it varied by channel.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x2x1x2xf32>, %arg1: tensor<2x1x1x2xf32>) -> tensor<1x2x1x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %1 = "onnx.Mul"(%arg0, %0) : (tensor<1x2x1x2xf32>, tensor<2xf32>) -> tensor<1x2x1x2xf32>
    %2 = "onnx.Conv"(%1, %arg1) <{group = 2 : i64, pads = array<i64: 0, 0, 0, 1>}> : (tensor<1x2x1x2xf32>, tensor<2x1x1x2xf32>) -> tensor<1x2x1x2xf32>
    return %2 : tensor<1x2x1x2xf32>
  }
}
