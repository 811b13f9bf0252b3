// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// expect: dense<[[[0], [255]], [[0], [255]]]> : tensor<2x2x1xui8>
// observed: dense<[[[0], [255]], [[0], [0]]]> : tensor<2x2x1xui8>
// why: A convolution of dequantised constants has the wrong sign where a stored value less its zero point leaves i8.
module attributes {onnx.opset = 23 : i64} {
  func.func @main() -> tensor<2x2x1xui8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<127> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.Constant"() <{value = dense<[[[0]], [[-7]]]> : tensor<2x1x1xi8>}> : () -> tensor<2x1x1xi8>
    %3 = "onnx.DequantizeLinear"(%2, %0, %1) : (tensor<2x1x1xi8>, tensor<f32>, tensor<i8>) -> tensor<2x1x1xf32>
    %4 = "onnx.DequantizeLinear"(%2, %0) : (tensor<2x1x1xi8>, tensor<f32>) -> tensor<2x1x1xf32>
    %5 = "onnx.Conv"(%3, %4) : (tensor<2x1x1xf32>, tensor<2x1x1xf32>) -> tensor<2x2x1xf32>
    %6 = "onnx.QuantizeLinear"(%5, %0) : (tensor<2x2x1xf32>, tensor<f32>) -> tensor<2x2x1xui8>
    return %6 : tensor<2x2x1xui8>
  }
}
