// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1> : tensor<1x1x1x1xi32>
// expect: dense<[[[[2, 0]]]]> : tensor<1x1x1x2xui8>
// observed: dense<[[[[2, 1]]]]> : tensor<1x1x1x2xui8>
// why: The padding of an average of dequantised values is the stored 0, not the zero point.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xi32>) -> tensor<1x1x1x2xui8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
    %2 = "onnx.DequantizeLinear"(%arg0, %0, %1) : (tensor<1x1x1x1xi32>, tensor<f32>, tensor<i32>) -> tensor<1x1x1x1xf32>
    %3 = "onnx.AveragePool"(%2) <{count_include_pad = 1 : i64, kernel_shape = array<i64: 1, 1>, pads = array<i64: 0, 0, 0, 1>}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x2xf32>
    %4 = "onnx.QuantizeLinear"(%3, %0) : (tensor<1x1x1x2xf32>, tensor<f32>) -> tensor<1x1x1x2xui8>
    return %4 : tensor<1x1x1x2xui8>
  }
}
