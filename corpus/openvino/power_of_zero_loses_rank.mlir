// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// input: dense<1> : tensor<2xi64>
// expect: dense<1> : tensor<1x1x1xi32>
// observed: dense<1> : tensor<1x1xi32>
// why: A Pow is simplified although its constant exponent has a higher rank.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<2xi64>) -> tensor<1x?x?xi32> {
    %0 = "onnx.Reshape"(%arg0, %arg1) : (tensor<1xi32>, tensor<2xi64>) -> tensor<?x?xi32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<1x1x1xi32>}> : () -> tensor<1x1x1xi32>
    %2 = "onnx.Pow"(%0, %1) : (tensor<?x?xi32>, tensor<1x1x1xi32>) -> tensor<1x?x?xi32>
    return %2 : tensor<1x?x?xi32>
  }
}
