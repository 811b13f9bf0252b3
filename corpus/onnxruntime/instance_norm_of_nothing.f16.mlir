// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<> : tensor<1x1x0xf16>
// input: dense<0.0> : tensor<1xf16>
// input: dense<0.0> : tensor<1xf16>
// why: InstanceNormalization crashes on an empty spatial dimension.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x1x0xf16>, %arg1: tensor<1xf16>, %arg2: tensor<1xf16>) -> tensor<1x1x0xf16> {
    %0 = "onnx.InstanceNormalization"(%arg0, %arg1, %arg2) : (tensor<1x1x0xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x0xf16>
    return %0 : tensor<1x1x0xf16>
  }
}
