// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[0, -2147483648]> : tensor<2xi32>
// input: dense<false> : tensor<2xi1>
// expect: dense<[false, true]> : tensor<2xi1>
// observed: dense<false> : tensor<2xi1>
// why: The lowest i32 is cast to false.
module attributes {onnx.opset = 22 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi1>) -> tensor<2xi1> {
    %0 = "onnx.CastLike"(%arg0, %arg1) : (tensor<2xi32>, tensor<2xi1>) -> tensor<2xi1>
    return %0 : tensor<2xi1>
  }
}
