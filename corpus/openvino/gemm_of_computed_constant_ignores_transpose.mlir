// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// expect: dense<[[4.202804], [6.304206]]> : tensor<2x1xf32>
// observed: dense<[[3.152103], [7.354907]]> : tensor<2x1xf32>
// why: A Gemm whose first factor is a function of a constant ignores transA.
module attributes {onnx.opset = 18 : i64} {
  func.func @main() -> tensor<2x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
    %1 = "onnx.Selu"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %2 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
    %3 = "onnx.Gemm"(%1, %2) <{transA = 1 : i64}> : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
    return %3 : tensor<2x1xf32>
  }
}
