// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1> : tensor<2x1x1xi32>
// expect: dense<1> : tensor<1x2xi32>
// observed: dense<[[1, 0]]> : tensor<1x2xi32>
// why: An Einsum with a constant vector that transposes its result gets only the first batch right.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<2x1x1xi32>) -> tensor<1x2xi32> {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "onnx.Einsum"(%arg0, %0) <{equation = "abc,b->ba"}> : (tensor<2x1x1xi32>, tensor<1xi32>) -> tensor<1x2xi32>
    return %1 : tensor<1x2xi32>
  }
}
