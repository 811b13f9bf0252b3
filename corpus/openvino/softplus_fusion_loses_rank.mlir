// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// expect: dense<0.6931472> : tensor<1xf32>
// observed: dense<0.69314724> : tensor<f32>
// why: log(exp(x) + 1) is fused although the constant has a higher rank.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<1xf32> {
    %0 = "onnx.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = "onnx.Add"(%0, %1) : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
    %3 = "onnx.Log"(%2) : (tensor<1xf32>) -> tensor<1xf32>
    return %3 : tensor<1xf32>
  }
}
