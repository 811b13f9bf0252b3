// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<2x1xf32>
// expect: dense<0.0> : tensor<2x2xf32>
// observed: dense<0.0> : tensor<2x1xf32>
// why: The ops are fused as a norm although the mean drops its axis, and broadcasts differently.
module attributes {onnx.opset = 13 : i64} {
  func.func @main(%arg0: tensor<2x1xf32>) -> tensor<2x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Pow"(%arg0, %0) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
    %2 = "onnx.ReduceMean"(%1) <{axes = array<i64: 1>, keepdims = 0 : i64}> : (tensor<2x1xf32>) -> tensor<2xf32>
    %3 = "onnx.Add"(%2, %0) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    %4 = "onnx.Sqrt"(%3) : (tensor<2xf32>) -> tensor<2xf32>
    %5 = "onnx.Div"(%arg0, %4) : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
    return %5 : tensor<2x2xf32>
  }
}
