// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1x2x2xi32>
// expect: dense<0> : tensor<1x2x1x2xi32>
// observed: dense<0> : tensor<1x1x2x2xi32>
// why: A ReduceMin is moved past an Unsqueeze with a negative axis, which then lands elsewhere.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x2x2xi32>) -> tensor<1x2x1x2xi32> {
    %0 = "onnx.Constant"() <{value = dense<2> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.Unsqueeze"(%arg0, %0) : (tensor<1x2x2xi32>, tensor<1xi64>) -> tensor<1x2x1x2xi32>
    %2 = "onnx.Constant"() <{value = dense<0> : tensor<1xi64>}> : () -> tensor<1xi64>
    %3 = "onnx.ReduceSum"(%1, %2) : (tensor<1x2x1x2xi32>, tensor<1xi64>) -> tensor<1x2x1x2xi32>
    return %3 : tensor<1x2x1x2xi32>
  }
}
