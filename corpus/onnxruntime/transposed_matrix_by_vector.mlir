// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[[[[1.0, 2.0], [3.0, 4.0]]]]> : tensor<1x1x2x2xf32>
// input: dense<1.0> : tensor<2xf32>
// expect: dense<[[[4.0, 6.0]]]> : tensor<1x1x2xf32>
// observed: dense<[[[3.0, 7.0]]]> : tensor<1x1x2xf32>
// why: MatmulTransposeFusion makes a FusedMatMul, which drops the transpose when the other operand is a vector.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<1x1x2x2xf32>, %arg1: tensor<2xf32>) -> tensor<1x1x2xf32> {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 0, 1, 3, 2>}> : (tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
    %1 = "onnx.MatMul"(%0, %arg1) : (tensor<1x1x2x2xf32>, tensor<2xf32>) -> tensor<1x1x2xf32>
    return %1 : tensor<1x1x2xf32>
  }
}
