// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[0.0], [0.2725166]]> : tensor<2x1xf32>
// expect: dense<0> : tensor<2x1xi32>
// observed: dense<[[0], [1]]> : tensor<2x1xi32>
// why: After two products in a snippet, a cast to i32 rounds where it must truncate.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<2x1xf32>) -> tensor<2x1xi32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
    %1 = "onnx.MatMul"(%arg0, %0) : (tensor<2x1xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
    %2 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
    %3 = "onnx.MatMul"(%1, %2) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
    %4 = "onnx.Cast"(%3) <{to = 6 : i64}> : (tensor<2x1xf32>) -> tensor<2x1xi32>
    return %4 : tensor<2x1xi32>
  }
}
