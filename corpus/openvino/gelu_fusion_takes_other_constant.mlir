// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<f32>
// expect: dense<0.8412873> : tensor<f32>
// observed: dense<0.841192> : tensor<f32>
// why: The ops are fused as a Gelu although one constant is 1% off.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "onnx.Constant"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Pow"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<4.516215e-02> : tensor<f32>}> : () -> tensor<f32>
    %3 = "onnx.Mul"(%1, %2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %4 = "onnx.Add"(%3, %arg0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %5 = "onnx.Constant"() <{value = dense<7.978846e-01> : tensor<f32>}> : () -> tensor<f32>
    %6 = "onnx.Mul"(%5, %4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %7 = "onnx.Tanh"(%6) : (tensor<f32>) -> tensor<f32>
    %8 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %9 = "onnx.Add"(%7, %8) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %10 = "onnx.Constant"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
    %11 = "onnx.Mul"(%arg0, %10) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %12 = "onnx.Mul"(%11, %9) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %12 : tensor<f32>
  }
}
