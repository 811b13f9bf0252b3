// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<0.0> : tensor<4x2x2x4xf32>
// input: dense<[2, 2, -1, 0, 0, -1, 0, -1]> : tensor<8xi64>
// input: dense<[-3, 3, -2, 0]> : tensor<4xi64>
// expect: dense<0.0> : tensor<3x4x1x5xf32>
// observed: dense<0.0> : tensor<5x1x1x6xf32>
// why: The pads are permuted as a transpose moves past them, although the op has an input of axes.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<4x2x2x4xf32>, %arg1: tensor<8xi64>, %arg2: tensor<4xi64>) -> tensor<3x4x1x5xf32> {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 3, 1, 2, 0>}> : (tensor<4x2x2x4xf32>) -> tensor<4x2x2x4xf32>
    %1 = "onnx.NoValue"() : () -> none
    %2 = "onnx.Pad"(%0, %arg1, %1, %arg2) <{mode = "constant"}> : (tensor<4x2x2x4xf32>, tensor<8xi64>, none, tensor<4xi64>) -> tensor<3x4x1x5xf32>
    return %2 : tensor<3x4x1x5xf32>
  }
}
