// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<true> : tensor<i1>
// input: dense<false> : tensor<1x1xi1>
// expect: dense<[[true, true], [true, false], [true, true], [true, true]]> : tensor<4x2xi1>
// observed: dense<false> : tensor<4x2xi1>
// why: The padding is false whatever value is given.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<1x1xi1>) -> tensor<4x2xi1> {
    %0 = "onnx.Constant"() <{value = dense<[1, 1, 2, 0]> : tensor<4xi64>}> : () -> tensor<4xi64>
    %1 = "onnx.Pad"(%arg1, %0, %arg0) : (tensor<1x1xi1>, tensor<4xi64>, tensor<i1>) -> tensor<4x2xi1>
    return %1 : tensor<4x2xi1>
  }
}
