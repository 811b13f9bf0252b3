// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x2x2x1xf32>
// input: dense<0> : tensor<1x2x1x1xui8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<ui8>
// expect: dense<0> : tensor<2x1x1x1xui8>
// observed: dense<0> : tensor<1x1x1x2xui8>
// why: A Transpose before a quantised convolution is lost, and the result has another shape.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x2x2x1xf32>, %arg1: tensor<1x2x1x1xui8>, %arg2: tensor<f32>, %arg3: tensor<ui8>) -> tensor<2x1x1x1xui8> {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 1, 2, 0, 3>}> : (tensor<1x2x2x1xf32>) -> tensor<2x2x1x1xf32>
    %1 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<0> : tensor<ui8>}> : () -> tensor<ui8>
    %3 = "onnx.QuantizeLinear"(%0, %1) : (tensor<2x2x1x1xf32>, tensor<f32>) -> tensor<2x2x1x1xui8>
    %4 = "onnx.QLinearConv"(%3, %1, %2, %arg1, %1, %2, %arg2, %arg3) : (tensor<2x2x1x1xui8>, tensor<f32>, tensor<ui8>, tensor<1x2x1x1xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> tensor<2x1x1x1xui8>
    return %4 : tensor<2x1x1x1xui8>
  }
}
