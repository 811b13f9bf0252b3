// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<> : tensor<1x2x0xi32>
// input: dense<> : tensor<1x1x0xi32>
// why: Einsum divides by the size of an empty dimension.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1x2x0xi32>, %arg1: tensor<1x1x0xi32>) -> tensor<0x1x2x1xi32> {
    %0 = "onnx.Einsum"(%arg1, %arg0) <{equation = "abc,bdc->cbda"}> : (tensor<1x1x0xi32>, tensor<1x2x0xi32>) -> tensor<0x1x2x1xi32>
    return %0 : tensor<0x1x2x1xi32>
  }
}
