// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<0.0> : tensor<1x1xf32>
// why: MatmulTransposeFusion moves a transpose past a cast, and a later pass crashes.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1xf32>) -> tensor<1x1x1xf32> {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 1, 0, 2>}> : (tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    %1 = "onnx.Cast"(%0) <{to = 1 : i64}> : (tensor<1x1x1xi32>) -> tensor<1x1x1xf32>
    %2 = "onnx.MatMul"(%1, %arg1) : (tensor<1x1x1xf32>, tensor<1x1xf32>) -> tensor<1x1x1xf32>
    return %2 : tensor<1x1x1xf32>
  }
}
