// target: tf
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<0.0> : tensor<1x2x1x1xf32>
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<[[0, 2], [0, 0], [0, 0], [0, 0]]> : tensor<4x2xi32>
// expect: dense<0.0> : tensor<3x2x1x1xf32>
// observed: dense<0.0> : tensor<1x2x1x1xf32>
// why: A Pad is merged into the convolution after it, and its padding of the batch is lost.
// report: none found
module {
  func.func @main(%arg0: tensor<1x2x1x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<4x2xi32>) -> tensor<?x?x?x1xf32> {
    %0 = "tf.Pad"(%arg0, %arg2) : (tensor<1x2x1x1xf32>, tensor<4x2xi32>) -> tensor<?x?x?x?xf32>
    %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<?x?x?x?xf32>, tensor<1x1x1x1xf32>) -> tensor<?x?x?x1xf32>
    return %1 : tensor<?x?x?x1xf32>
  }
}
