// target: tf
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<1.0> : tensor<1x1x2x1xf32>
// input: dense<[2, 3, 1, 3]> : tensor<4xi32>
// input: dense<1.0> : tensor<1x1x2x3xf32>
// expect: dense<[[[[0.0, 0.0, 0.0]], [[2.0, 2.0, 2.0]], [[0.0, 0.0, 0.0]]], [[[0.0, 0.0, 0.0]], [[0.0, 0.0, 0.0]], [[0.0, 0.0, 0.0]]]]> : tensor<2x3x1x3xf32>
// observed: dense<[[[[1.0, 1.0, 1.0]], [[2.0, 2.0, 2.0]], [[1.0, 1.0, 1.0]]], [[[0.0, 0.0, 0.0]], [[0.0, 0.0, 0.0]], [[0.0, 0.0, 0.0]]]]> : tensor<2x3x1x3xf32>
// why: The kernel takes dilations and ignores them.
module {
  func.func @main(%arg0: tensor<1x1x2x1xf32>, %arg1: tensor<4xi32>, %arg2: tensor<1x1x2x3xf32>) -> tensor<2x3x1x3xf32> {
    %0 = "tf.DepthwiseConv2dNativeBackpropFilter"(%arg0, %arg1, %arg2) <{dilations = [1, 1, 2, 1], padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x1x2x1xf32>, tensor<4xi32>, tensor<1x1x2x3xf32>) -> tensor<2x3x1x3xf32>
    return %0 : tensor<2x3x1x3xf32>
  }
}
