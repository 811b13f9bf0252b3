// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// expect: dense<0.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<f32>
// why: The ops are fused as a gelu although a constant has a higher rank.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.4140625> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "onnx.Div"(%arg0, %0) : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
    %2 = "onnx.Erf"(%1) : (tensor<1xf32>) -> tensor<1xf32>
    %3 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %4 = "onnx.Add"(%2, %3) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
    %5 = "onnx.Mul"(%arg0, %4) : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
    %6 = "onnx.Constant"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
    %7 = "onnx.Mul"(%5, %6) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
    return %7 : tensor<1xf32>
  }
}
