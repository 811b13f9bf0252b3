// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1> : tensor<1x5x3xi32>
// expect: dense<0> : tensor<1x5x3xui8>
// expect: dense<0.0> : tensor<6x5x3xf32>
// observed: dense<0> : tensor<1x5x3xui8>
// observed: dense<[[[-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0]], [[-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0]], [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]], [[-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0]], [[-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0]], [[-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0]]]> : tensor<6x5x3xf32>
// why: A Pad is moved before a dequantisation, and pads with the stored 0, not the zero point.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1x5x3xi32>) -> (tensor<1x5x3xui8>, tensor<6x5x3xf32>) {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %2 = "onnx.DequantizeLinear"(%arg0, %0, %1) : (tensor<1x5x3xi32>, tensor<f32>, tensor<i32>) -> tensor<1x5x3xf32>
    %3 = "onnx.QuantizeLinear"(%2, %0) : (tensor<1x5x3xf32>, tensor<f32>) -> tensor<1x5x3xui8>
    %4 = "onnx.Constant"() <{value = dense<[6, 5, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
    %5 = "onnx.CenterCropPad"(%2, %4) : (tensor<1x5x3xf32>, tensor<3xi32>) -> tensor<6x5x3xf32>
    return %3, %5 : tensor<1x5x3xui8>, tensor<6x5x3xf32>
  }
}
