// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<0> : tensor<1x1x1x2xi32>
// input: dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi64>
// input: dense<[3, 0, 1, 2]> : tensor<4xi64>
// expect: dense<0> : tensor<7x13x12x9xi32>
// observed: dense<0> : tensor<9x13x8x11xi32>
// why: The pads are permuted as a transpose moves past them, although the op has an input of axes.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x1x2xi32>, %arg1: tensor<8xi64>, %arg2: tensor<4xi64>) -> tensor<?x?x?x?xi32> {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 0, 3, 1, 2>}> : (tensor<1x1x1x2xi32>) -> tensor<1x2x1x1xi32>
    %1 = "onnx.NoValue"() : () -> none
    %2 = "onnx.Pad"(%0, %arg1, %1, %arg2) : (tensor<1x2x1x1xi32>, tensor<8xi64>, none, tensor<4xi64>) -> tensor<?x?x?x?xi32>
    %3 = "onnx.Transpose"(%2) : (tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
    return %3 : tensor<?x?x?x?xi32>
  }
}
