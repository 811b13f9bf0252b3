// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1x2x2xi32>
// expect: dense<[[[1, 1], [2, 2]]]> : tensor<1x2x2xi32>
// observed: dense<1> : tensor<1x2x2xi32>
// why: A constant that is fused into a reduction is spread along another axis.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.ReduceSum"(%arg0, %0) : (tensor<1x2x2xi32>, tensor<1xi64>) -> tensor<1x2x2xi32>
    %2 = "onnx.Constant"() <{value = dense<[[[1], [2]]]> : tensor<1x2x1xi32>}> : () -> tensor<1x2x1xi32>
    %3 = "onnx.Sub"(%2, %1) : (tensor<1x2x1xi32>, tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
    return %3 : tensor<1x2x2xi32>
  }
}
