// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[0.0, 0.0, 0.0, -3.4028235e+38]> : tensor<4xf32>
// input: dense<0.0> : tensor<4xf32>
// expect: dense<[0.0, 0.0, 0.0, -3.4028235e+38]> : tensor<4xf32>
// observed: dense<[0.0, 0.0, 0.0, 0xFF800000]> : tensor<4xf32>
// why: A large number that is added to a dequantised value overflows, as if it were divided by the scale first.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
    %0 = "onnx.Constant"() <{value = dense<3.906250e-03> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.QuantizeLinear"(%arg1, %0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xui8>
    %2 = "onnx.DequantizeLinear"(%1, %0) : (tensor<4xui8>, tensor<f32>) -> tensor<4xf32>
    %3 = "onnx.Add"(%2, %arg0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    return %3 : tensor<4xf32>
  }
}
