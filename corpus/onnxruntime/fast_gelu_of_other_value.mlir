// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// reason: INVALID_ARGUMENT : Invalid model. Node input 'value' is not a graph input, initializer, or output of a previous node.
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1x1x1x1xf32>
// why: FastGeluFusion removes a node whose result is still needed.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1xf32>, %arg2: tensor<?x?x?x?xf32>) -> (tensor<1x1x1x1xf32>, tensor<?x?x?x?xf32>) {
    %0 = "onnx.Constant"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Pow"(%arg0, %0) : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1xf32>
    %2 = "onnx.Constant"() <{value = dense<4.471500e-02> : tensor<f32>}> : () -> tensor<f32>
    %3 = "onnx.Mul"(%1, %2) : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1xf32>
    %4 = "onnx.Add"(%3, %arg0) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %5 = "onnx.Constant"() <{value = dense<7.978846e-01> : tensor<f32>}> : () -> tensor<f32>
    %6 = "onnx.Mul"(%4, %5) : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1xf32>
    %7 = "onnx.Tanh"(%6) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %8 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %9 = "onnx.Add"(%8, %7) : (tensor<f32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %10 = "onnx.Constant"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
    %11 = "onnx.Mul"(%10, %arg0) : (tensor<f32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %12 = "onnx.Mul"(%9, %11) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %13 = "onnx.MatMul"(%11, %arg1) : (tensor<1x1x1x1xf32>, tensor<1x1xf32>) -> tensor<1x1x1x1xf32>
    return %13, %arg2 : tensor<1x1x1x1xf32>, tensor<?x?x?x?xf32>
  }
}
