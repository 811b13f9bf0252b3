// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<1x4xf32>
// expect: dense<10.0> : tensor<1x4xf32>
// observed: dense<4.0> : tensor<1x4xf32>
// why: Weights with a scale for each row are multiplied as if they had one for each column.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1x4xf32>) -> tensor<1x4xf32> {
    %0 = "onnx.Constant"() <{value = dense<[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32>
    %1 = "onnx.Constant"() <{value = dense<1> : tensor<4x4xi8>}> : () -> tensor<4x4xi8>
    %2 = "onnx.DequantizeLinear"(%1, %0) <{axis = 0 : i64}> : (tensor<4x4xi8>, tensor<4xf32>) -> tensor<4x4xf32>
    %3 = "onnx.MatMul"(%arg0, %2) : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
    return %3 : tensor<1x4xf32>
  }
}
