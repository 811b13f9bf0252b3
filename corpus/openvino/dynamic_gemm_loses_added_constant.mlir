// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x2xf32>
// input: dense<0.0> : tensor<2x1xf32>
// expect: dense<1.0> : tensor<2x2xf32>
// observed: dense<0.0> : tensor<2x2xf32>
// why: With dynamic shapes, a constant that is added to a Gemm is lost.
module attributes {onnx.opset = 16 : i64} {
  func.func @main(%arg0: tensor<1x2xf32>, %arg1: tensor<2x1xf32>) -> tensor<2x2xf32> {
    %0 = "onnx.Gemm"(%arg1, %arg0) : (tensor<2x1xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
    %1 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
    %2 = "onnx.Sum"(%0, %1) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
    return %2 : tensor<2x2xf32>
  }
}
