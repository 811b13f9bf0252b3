// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x2x2xf32>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i8>
// expect: dense<0> : tensor<1x4x1xi8>
// observed: dense<127> : tensor<1x4x1xi8>
// why: With dynamic shapes, a grouped QLinearConv of zeros gives the highest value.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x2x2xf32>, %arg1: tensor<f32>, %arg2: tensor<i8>) -> tensor<1x4x1xi8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.QuantizeLinear"(%arg0, %0, %1) : (tensor<1x2x2xf32>, tensor<f32>, tensor<i8>) -> tensor<1x2x2xi8>
    %3 = "onnx.Constant"() <{value = dense<1> : tensor<4x1x2xi8>}> : () -> tensor<4x1x2xi8>
    %4 = "onnx.QLinearConv"(%2, %0, %1, %3, %0, %1, %arg1, %arg2) <{group = 2 : i64}> : (tensor<1x2x2xi8>, tensor<f32>, tensor<i8>, tensor<4x1x2xi8>, tensor<f32>, tensor<i8>, tensor<f32>, tensor<i8>) -> tensor<1x4x1xi8>
    return %4 : tensor<1x4x1xi8>
  }
}
