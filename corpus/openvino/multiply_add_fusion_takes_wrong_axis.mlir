// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<2x2xf32>
// input: dense<1.0> : tensor<2x2xf32>
// expect: dense<[[2.0, 3.0], [3.0, 4.0]]> : tensor<2x2xf32>
// expect: dense<0> : tensor<2x2xui8>
// observed: dense<[[2.0, 4.0], [2.0, 4.0]]> : tensor<2x2xf32>
// observed: dense<0> : tensor<2x2xui8>
// why: A Mul and an Add of constants that vary along different axes are merged when a QuantizeLinear shares the scale.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xui8>) {
    %0 = "onnx.Constant"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %1 = "onnx.QuantizeLinear"(%arg0, %0) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xui8>
    %2 = "onnx.Mul"(%arg1, %0) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
    %3 = "onnx.Constant"() <{value = dense<[[1.000000e+00], [2.000000e+00]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
    %4 = "onnx.Add"(%2, %3) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
    return %4, %1 : tensor<2x2xf32>, tensor<2x2xui8>
  }
}
