// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<i32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<i32>
// why: max(x, x * c) is fused although the constant has a higher rank.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<i32>) -> tensor<1xi32> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "onnx.Mul"(%arg0, %0) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
    %2 = "onnx.Max"(%arg0, %1) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
    return %2 : tensor<1xi32>
  }
}
