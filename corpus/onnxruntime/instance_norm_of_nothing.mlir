// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// why: InstanceNormalization crashes on an empty spatial dimension.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>) -> tensor<1x1x0xf32> {
    %0 = "onnx.Constant"() <{value = dense<> : tensor<1x1x0xf32>}> : () -> tensor<1x1x0xf32>
    %1 = "onnx.InstanceNormalization"(%0, %arg0, %arg1) : (tensor<1x1x0xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x0xf32>
    return %1 : tensor<1x1x0xf32>
  }
}
