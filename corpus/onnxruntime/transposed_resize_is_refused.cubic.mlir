// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<5x5x1x2xf32>
// input: dense<[5, 2, 4, 4]> : tensor<4xi64>
// why: TransposeOptimizer moves a Resize to a layout that its kernel does not take.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<5x5x1x2xf32>, %arg1: tensor<4xi64>) -> tensor<?x?x?x?xf32> {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 0, 3, 1, 2>}> : (tensor<5x5x1x2xf32>) -> tensor<5x2x5x1xf32>
    %1 = "onnx.NoValue"() : () -> none
    %2 = "onnx.Resize"(%0, %1, %1, %arg1) <{mode = "cubic"}> : (tensor<5x2x5x1xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
    %3 = "onnx.Transpose"(%2) : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    return %3 : tensor<?x?x?x?xf32>
  }
}
