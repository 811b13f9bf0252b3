// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<2x1xf32>
// input: dense<1> : tensor<1x2xi8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i8>
// expect: dense<-128> : tensor<1x1xi8>
// observed: dense<0> : tensor<1x1xi8>
// why: With a signed and an unsigned operand, the unsigned one's zero point is lost. A processor with AVX-512 does not show this.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<1x2xi8>, %arg2: tensor<f32>, %arg3: tensor<i8>) -> tensor<1x1xi8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.Constant"() <{value = dense<128> : tensor<ui8>}> : () -> tensor<ui8>
    %3 = "onnx.QuantizeLinear"(%arg0, %0) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xui8>
    %4 = "onnx.QLinearMatMul"(%arg1, %0, %1, %3, %0, %2, %arg2, %arg3) : (tensor<1x2xi8>, tensor<f32>, tensor<i8>, tensor<2x1xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<i8>) -> tensor<1x1xi8>
    return %4 : tensor<1x1xi8>
  }
}
