// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1x1x1x1xui8>
// expect: dense<1> : tensor<1x1x1x1xui8>
// observed: dense<2> : tensor<1x1x1x1xui8>
// why: A quantised AveragePool between conversions with different zero points is off by that difference. A processor with AVX-512 does not show this.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xui8>) -> tensor<1x1x1x1xui8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.DequantizeLinear"(%arg0, %0) : (tensor<1x1x1x1xui8>, tensor<f32>) -> tensor<1x1x1x1xf32>
    %2 = "onnx.AveragePool"(%1) <{kernel_shape = array<i64: 1, 1>}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %3 = "onnx.Constant"() <{value = dense<1> : tensor<ui8>}> : () -> tensor<ui8>
    %4 = "onnx.QuantizeLinear"(%2, %0, %3) : (tensor<1x1x1x1xf32>, tensor<f32>, tensor<ui8>) -> tensor<1x1x1x1xui8>
    return %4 : tensor<1x1x1x1xui8>
  }
}
