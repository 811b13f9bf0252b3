// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1x1xf32>
// why: Empty dequantised weights are fused into MatMulNBits, which refuses them.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1x1xf32>) -> tensor<1x0xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<> : tensor<1x0xi8>}> : () -> tensor<1x0xi8>
    %2 = "onnx.DequantizeLinear"(%1, %0) : (tensor<1x0xi8>, tensor<f32>) -> tensor<1x0xf32>
    %3 = "onnx.Gemm"(%arg0, %2) : (tensor<1x1xf32>, tensor<1x0xf32>) -> tensor<1x0xf32>
    return %3 : tensor<1x0xf32>
  }
}
