// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[-1.0, 2.0]]> : tensor<1x2xf32>
// expect: dense<[[0, 2]]> : tensor<1x2xui8>
// observed: dense<[[0, 1]]> : tensor<1x2xui8>
// why: With dynamic shapes, the norm's scale is lost when a QuantizeLinear follows.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x2xf32>) -> tensor<1x2xui8> {
    %0 = "onnx.Constant"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %1 = "onnx.LayerNormalization"(%arg0, %0) : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
    %2 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %3 = "onnx.QuantizeLinear"(%1, %2) : (tensor<1x2xf32>, tensor<f32>) -> tensor<1x2xui8>
    return %3 : tensor<1x2xui8>
  }
}
