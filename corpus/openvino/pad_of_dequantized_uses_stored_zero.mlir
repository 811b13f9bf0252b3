// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1x1xf32>
// expect: dense<[[[[0.0, 0.0, -1.0]]]]> : tensor<1x1x1x3xf32>
// observed: dense<-1.0> : tensor<1x1x1x3xf32>
// why: A Pad is moved before a dequantisation, and pads with the stored 0, not the zero point.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>) -> tensor<1x1x1x3xf32> {
    %0 = "onnx.Constant"() <{value = dense<[0, 0, 0, 2, 0, 0, 0, 0]> : tensor<8xi64>}> : () -> tensor<8xi64>
    %1 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<1> : tensor<ui8>}> : () -> tensor<ui8>
    %3 = "onnx.QuantizeLinear"(%arg0, %1) : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1xui8>
    %4 = "onnx.DequantizeLinear"(%3, %1, %2) : (tensor<1x1x1x1xui8>, tensor<f32>, tensor<ui8>) -> tensor<1x1x1x1xf32>
    %5 = "onnx.Pad"(%4, %0) : (tensor<1x1x1x1xf32>, tensor<8xi64>) -> tensor<1x1x1x3xf32>
    return %5 : tensor<1x1x1x3xf32>
  }
}
