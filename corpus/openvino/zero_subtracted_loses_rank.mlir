// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<i32>
// input: dense<1> : tensor<1xi64>
// expect: dense<0> : tensor<1x1xi32>
// observed: dense<0> : tensor<1xi32>
// why: A Sub of zeros from a value reshaped to a variable shape is dropped although they have a higher rank.
module attributes {onnx.opset = 13 : i64} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<1xi64>) -> tensor<1x1xi32> {
    %0 = "onnx.Reshape"(%arg0, %arg1) : (tensor<i32>, tensor<1xi64>) -> tensor<1xi32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
    %2 = "onnx.Sub"(%0, %1) : (tensor<1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
    return %2 : tensor<1x1xi32>
  }
}
