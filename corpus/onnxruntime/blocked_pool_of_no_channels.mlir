// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<> : tensor<0x0x1x0xf32>
// why: NchwcTransformer reorders a pool that has no channels, and the result is an invalid graph.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<0x0x1x0xf32>) -> tensor<0x0x1x1xf32> {
    %0 = "onnx.GlobalAveragePool"(%arg0) : (tensor<0x0x1x0xf32>) -> tensor<0x0x1x1xf32>
    return %0 : tensor<0x0x1x1xf32>
  }
}
