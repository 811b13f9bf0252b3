// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: crash
// input: dense<0.0> : tensor<1x2xf32>
// why: A Concat of one value twice, quantised and quantised again, crashes.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1x2xf32>) -> tensor<1x4xui8> {
    %0 = "onnx.Concat"(%arg0, %arg0) <{axis = 1 : i64}> : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<1x4xf32>
    %1 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = "onnx.Constant"() <{value = dense<1> : tensor<1xui8>}> : () -> tensor<1xui8>
    %3 = "onnx.QuantizeLinear"(%0, %1) : (tensor<1x4xf32>, tensor<1xf32>) -> tensor<1x4xui8>
    %4 = "onnx.DequantizeLinear"(%3, %1, %2) : (tensor<1x4xui8>, tensor<1xf32>, tensor<1xui8>) -> tensor<1x4xf32>
    %5 = "onnx.QuantizeLinear"(%4, %1) : (tensor<1x4xf32>, tensor<1xf32>) -> tensor<1x4xui8>
    return %5 : tensor<1x4xui8>
  }
}
