// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// expect: dense<[[4.0, 4.0], [6.0, 6.0]]> : tensor<2x2xf32>
// observed: dense<[[3.0, 3.0], [7.0, 7.0]]> : tensor<2x2xf32>
// why: The product of a constant and dequantised weights ignores transA.
module attributes {onnx.opset = 18 : i64} {
  func.func @main() -> tensor<2x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
    %1 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<1> : tensor<2x2xui8>}> : () -> tensor<2x2xui8>
    %3 = "onnx.DequantizeLinear"(%2, %1) : (tensor<2x2xui8>, tensor<f32>) -> tensor<2x2xf32>
    %4 = "onnx.Gemm"(%0, %3) <{transA = 1 : i64}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    return %4 : tensor<2x2xf32>
  }
}
