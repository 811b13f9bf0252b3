// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<3xf32>
// expect: dense<0> : tensor<3xui8>
// expect: dense<-1.0> : tensor<1xf32>
// observed: dense<0> : tensor<3xui8>
// observed: dense<0.0> : tensor<1xf32>
// why: A Split of a dequantised constant loses the zero point when the model also quantises.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<3xf32>) -> (tensor<3xui8>, tensor<1xf32>) {
    %0 = "onnx.Constant"() <{value = dense<[1, 2]> : tensor<2xi64>}> : () -> tensor<2xi64>
    %1 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<1> : tensor<ui8>}> : () -> tensor<ui8>
    %3 = "onnx.Constant"() <{value = dense<0> : tensor<3xui8>}> : () -> tensor<3xui8>
    %4 = "onnx.DequantizeLinear"(%3, %1, %2) : (tensor<3xui8>, tensor<f32>, tensor<ui8>) -> tensor<3xf32>
    %5:2 = "onnx.Split"(%4, %0) : (tensor<3xf32>, tensor<2xi64>) -> (tensor<1xf32>, tensor<2xf32>)
    %6 = "onnx.QuantizeLinear"(%arg0, %1) : (tensor<3xf32>, tensor<f32>) -> tensor<3xui8>
    return %6, %5#0 : tensor<3xui8>, tensor<1xf32>
  }
}
