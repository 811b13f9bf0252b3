// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<1x2xi32>
// input: dense<0> : tensor<2xi64>
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<1xi64>
// why: The pads are permuted as a transpose moves past them, although the op has an input of axes.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x2xi32>, %arg1: tensor<2xi64>, %arg2: tensor<i32>, %arg3: tensor<1xi64>) -> tensor<?x?xi32> {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 1, 0>}> : (tensor<1x2xi32>) -> tensor<2x1xi32>
    %1 = "onnx.Pad"(%0, %arg1, %arg2, %arg3) : (tensor<2x1xi32>, tensor<2xi64>, tensor<i32>, tensor<1xi64>) -> tensor<?x?xi32>
    %2 = "onnx.Transpose"(%1) : (tensor<?x?xi32>) -> tensor<?x?xi32>
    return %2 : tensor<?x?xi32>
  }
}
