// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1x1xf32>
// expect: dense<[[[[-1.0, 0.0]]]]> : tensor<1x1x1x2xf32>
// observed: dense<-1.0> : tensor<1x1x1x2xf32>
// why: The padding of an average of dequantised values is the stored 0, not the zero point.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>) -> tensor<1x1x1x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<1> : tensor<ui8>}> : () -> tensor<ui8>
    %2 = "onnx.QuantizeLinear"(%arg0, %0) : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1xui8>
    %3 = "onnx.DequantizeLinear"(%2, %0, %1) : (tensor<1x1x1x1xui8>, tensor<f32>, tensor<ui8>) -> tensor<1x1x1x1xf32>
    %4 = "onnx.AveragePool"(%3) <{count_include_pad = 1 : i64, kernel_shape = array<i64: 1, 1>, pads = array<i64: 0, 0, 0, 1>}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x2xf32>
    return %4 : tensor<1x1x1x2xf32>
  }
}
