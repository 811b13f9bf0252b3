// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x2xf32>
// input: dense<0> : tensor<1xui8>
// expect: dense<0.0> : tensor<2xf32>
// observed: dense<0.0> : tensor<1x2xf32>
// why: The product of two vectors keeps a dimension.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x2xf32>, %arg1: tensor<1xui8>) -> tensor<2xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.DequantizeLinear"(%arg1, %0) : (tensor<1xui8>, tensor<f32>) -> tensor<1xf32>
    %2 = "onnx.Constant"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %3 = "onnx.Constant"() <{value = dense<0> : tensor<2xi8>}> : () -> tensor<2xi8>
    %4 = "onnx.QuantizeLinear"(%arg0, %2, %3) : (tensor<1x2xf32>, tensor<2xf32>, tensor<2xi8>) -> tensor<1x2xi8>
    %5 = "onnx.DequantizeLinear"(%4, %2) : (tensor<1x2xi8>, tensor<2xf32>) -> tensor<1x2xf32>
    %6 = "onnx.MatMul"(%1, %5) : (tensor<1xf32>, tensor<1x2xf32>) -> tensor<2xf32>
    return %6 : tensor<2xf32>
  }
}
