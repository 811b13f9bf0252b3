// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<f32>
// input: dense<0.0> : tensor<f32>
// why: FastGeluFusion fuses a scalar, which the FastGelu kernel refuses.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = "onnx.Constant"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Mul"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<7.978846e-01> : tensor<f32>}> : () -> tensor<f32>
    %3 = "onnx.Mul"(%arg0, %2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %4 = "onnx.Constant"() <{value = dense<4.471500e-02> : tensor<f32>}> : () -> tensor<f32>
    %5 = "onnx.Mul"(%arg0, %4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %6 = "onnx.Mul"(%arg0, %5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %7 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %8 = "onnx.Add"(%6, %7) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %9 = "onnx.Mul"(%3, %8) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %10 = "onnx.Tanh"(%9) : (tensor<f32>) -> tensor<f32>
    %11 = "onnx.Add"(%10, %7) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %12 = "onnx.Mul"(%1, %11) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %arg1 : tensor<f32>
  }
}
