// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<f32>
// why: FastGeluFusion removes the product with a half although another op uses it.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "onnx.Constant"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Mul"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %3 = "onnx.Pow"(%arg0, %2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %4 = "onnx.Constant"() <{value = dense<4.471500e-02> : tensor<f32>}> : () -> tensor<f32>
    %5 = "onnx.Mul"(%4, %3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %6 = "onnx.Add"(%arg0, %5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %7 = "onnx.Constant"() <{value = dense<7.978846e-01> : tensor<f32>}> : () -> tensor<f32>
    %8 = "onnx.Mul"(%6, %7) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %9 = "onnx.Tanh"(%8) : (tensor<f32>) -> tensor<f32>
    %10 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %11 = "onnx.Add"(%9, %10) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %12 = "onnx.Mul"(%1, %11) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %13 = "onnx.Add"(%12, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %13 : tensor<f32>
  }
}
