// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1xi8>
// input: dense<0> : tensor<1x1x1xui8>
// input: dense<1.0> : tensor<f32>
// input: dense<1> : tensor<ui8>
// expect: dense<0> : tensor<1x1x1xui8>
// observed: dense<1> : tensor<1x1x1xui8>
// why: A QLinearConv with constant weights and a variable zero point for them is off by one.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1xi8>, %arg1: tensor<1x1x1xui8>, %arg2: tensor<f32>, %arg3: tensor<ui8>) -> tensor<1x1x1xui8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<ui8>}> : () -> tensor<ui8>
    %2 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %3 = "onnx.Constant"() <{value = dense<1> : tensor<1x1x1xi8>}> : () -> tensor<1x1x1xi8>
    %4 = "onnx.QLinearConv"(%arg1, %arg2, %arg3, %3, %2, %arg0, %0, %1) : (tensor<1x1x1xui8>, tensor<f32>, tensor<ui8>, tensor<1x1x1xi8>, tensor<1xf32>, tensor<1xi8>, tensor<f32>, tensor<ui8>) -> tensor<1x1x1xui8>
    return %4 : tensor<1x1x1xui8>
  }
}
