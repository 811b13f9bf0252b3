// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<1x1x1x1xf32>
// why: Pad_Fusion loses the value that is padded when that is a result too.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>) -> (tensor<1x1x1x1xf32>, tensor<1x1x4x3xf32>) {
    %0 = "onnx.Abs"(%arg1) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %1 = "onnx.Identity"(%0) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %2 = "onnx.Constant"() <{value = dense<[0, 0, 1, 1, 0, 0, 2, 1]> : tensor<8xi64>}> : () -> tensor<8xi64>
    %3 = "onnx.Pad"(%0, %2) : (tensor<1x1x1x1xf32>, tensor<8xi64>) -> tensor<1x1x4x3xf32>
    %4 = "onnx.Conv"(%3, %arg0) : (tensor<1x1x4x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x4x3xf32>
    return %1, %4 : tensor<1x1x1x1xf32>, tensor<1x1x4x3xf32>
  }
}
