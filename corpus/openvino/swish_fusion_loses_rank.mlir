// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// expect: dense<0.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<f32>
// why: The ops are fused as a swish although the constant has a higher rank.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<1xf32> {
    %0 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "onnx.Mul"(%arg0, %0) : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
    %2 = "onnx.Sigmoid"(%1) : (tensor<1xf32>) -> tensor<1xf32>
    %3 = "onnx.Mul"(%arg0, %2) : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
    return %3 : tensor<1xf32>
  }
}
