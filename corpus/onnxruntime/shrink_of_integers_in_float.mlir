// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[[0, 0, 0, 0], [0, 0, 0, 4278190081]]> : tensor<2x4xui32>
// expect: dense<[[0, 0, 0, 0], [0, 0, 0, 4278190081]]> : tensor<2x4xui32>
// observed: dense<[[0, 0, 0, 0], [0, 0, 0, 4278190080]]> : tensor<2x4xui32>
// why: Shrink computes in f32, so a 32-bit integer loses its low bits although the bias is 0.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<2x4xui32>) -> tensor<2x4xui32> {
    %0 = "onnx.Shrink"(%arg0) : (tensor<2x4xui32>) -> tensor<2x4xui32>
    return %0 : tensor<2x4xui32>
  }
}
