// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: crash
// input: dense<0> : tensor<2xi32>
// why: A Compress that keeps nothing divides by zero.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<?xi32> {
    %0 = "onnx.Constant"() <{value = dense<false> : tensor<2xi1>}> : () -> tensor<2xi1>
    %1 = "onnx.Compress"(%arg0, %0) : (tensor<2xi32>, tensor<2xi1>) -> tensor<?xi32>
    return %1 : tensor<?xi32>
  }
}
