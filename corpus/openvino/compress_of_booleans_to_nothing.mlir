// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: crash
// input: dense<false> : tensor<1x2xi1>
// why: A Compress of booleans that keeps no element divides by zero.
module attributes {onnx.opset = 13 : i64} {
  func.func @main(%arg0: tensor<1x2xi1>) -> tensor<?xi1> {
    %0 = "onnx.Constant"() <{value = dense<false> : tensor<1xi1>}> : () -> tensor<1xi1>
    %1 = "onnx.Compress"(%arg0, %0) : (tensor<1x2xi1>, tensor<1xi1>) -> tensor<?xi1>
    return %1 : tensor<?xi1>
  }
}
