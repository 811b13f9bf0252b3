// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<1x2xf32>
// input: dense<[0.0, -3.0]> : tensor<2xf32>
// expect: dense<[[255, 0]]> : tensor<1x2xui8>
// observed: dense<255> : tensor<1x2xui8>
// why: With a negative scale for one channel, a value that rounds to 0 saturates at the top.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1x2xf32>, %arg1: tensor<2xf32>) -> tensor<1x2xui8> {
    %0 = "onnx.QuantizeLinear"(%arg0, %arg1) : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xui8>
    return %0 : tensor<1x2xui8>
  }
}
