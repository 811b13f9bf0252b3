// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1> : tensor<1x1x1x1xui8>
// expect: dense<0.052744877> : tensor<1x1x1x1xf32>
// observed: dense<0.0> : tensor<1x1x1x1xf32>
// why: The average of one element, quantised again with its own scale, comes out one step low. A processor with AVX-512 does not show this.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xui8>) -> tensor<1x1x1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<0.052744877> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.DequantizeLinear"(%arg0, %0) : (tensor<1x1x1x1xui8>, tensor<f32>) -> tensor<1x1x1x1xf32>
    %2 = "onnx.AveragePool"(%1) <{kernel_shape = array<i64: 1, 1>}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %3 = "onnx.QuantizeLinear"(%2, %0) : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1xui8>
    %4 = "onnx.DequantizeLinear"(%3, %0) : (tensor<1x1x1x1xui8>, tensor<f32>) -> tensor<1x1x1x1xf32>
    return %4 : tensor<1x1x1x1xf32>
  }
}
