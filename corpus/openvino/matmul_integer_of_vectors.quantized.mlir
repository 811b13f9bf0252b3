// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1xui8>
// input: dense<0> : tensor<1x2xi8>
// expect: dense<0> : tensor<2xui8>
// observed: dense<0> : tensor<1x2xui8>
// why: The product of two vectors keeps a dimension.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1xui8>, %arg1: tensor<1x2xi8>) -> tensor<2xui8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.DequantizeLinear"(%arg0, %0) : (tensor<1xui8>, tensor<f32>) -> tensor<1xf32>
    %2 = "onnx.Constant"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %3 = "onnx.DequantizeLinear"(%arg1, %2) : (tensor<1x2xi8>, tensor<2xf32>) -> tensor<1x2xf32>
    %4 = "onnx.MatMul"(%1, %3) : (tensor<1xf32>, tensor<1x2xf32>) -> tensor<2xf32>
    %5 = "onnx.QuantizeLinear"(%4, %0) : (tensor<2xf32>, tensor<f32>) -> tensor<2xui8>
    return %5 : tensor<2xui8>
  }
}
