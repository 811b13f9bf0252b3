// A product, a bias and an activation, which runtimes fuse.
// input: dense<[[1.0, -2.0], [3.0, 0.5]]> : tensor<2x2xf32>
// expect: dense<[[0.0, 5.0], [4.5, 6.5]]> : tensor<2x2xf32>
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %weights = "onnx.Constant"() <{value = dense<[[1.0, 2.0], [2.0, -1.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %bias = "onnx.Constant"() <{value = dense<[0.5, 1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %product = "onnx.MatMul"(%x, %weights) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %sum = "onnx.Add"(%product, %bias) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r = "onnx.Relu"(%sum) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
