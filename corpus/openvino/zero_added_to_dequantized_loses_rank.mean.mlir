// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// input: dense<1.0> : tensor<1xf32>
// expect: dense<0.0> : tensor<1xf32>
// expect: dense<1> : tensor<1xui8>
// observed: dense<0.0> : tensor<f32>
// observed: dense<1> : tensor<1xui8>
// why: An Add of zeros to a dequantised value is dropped although they have a higher rank.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<1xf32>) -> (tensor<1xf32>, tensor<1xui8>) {
    %0 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "onnx.Mean"(%0, %arg0) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
    %2 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %3 = "onnx.QuantizeLinear"(%arg1, %2) : (tensor<1xf32>, tensor<f32>) -> tensor<1xui8>
    return %1, %3 : tensor<1xf32>, tensor<1xui8>
  }
}
