// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<1x1x1x6xf32>
// input: dense<0.0> : tensor<1x2x8x1xf32>
// input: dense<1> : tensor<4x2xi32>
// why: A Pad is merged into the convolution after it, and its padding of the batch is lost.
module {
  func.func @main(%arg0: tensor<1x1x1x6xf32>, %arg1: tensor<1x2x8x1xf32>, %arg2: tensor<4x2xi32>) -> (tensor<?x?x?x1xf32>, tensor<?x?x?x1xf32>) {
    %0 = "tf.Pad"(%arg0, %arg2) : (tensor<1x1x1x6xf32>, tensor<4x2xi32>) -> tensor<?x?x?x?xf32>
    %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 2, 1, 1]}> : (tensor<?x?x?x?xf32>, tensor<1x2x8x1xf32>) -> tensor<?x?x?x1xf32>
    %2 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 2, 1, 1]}> : (tensor<?x?x?x?xf32>, tensor<1x2x8x1xf32>) -> tensor<?x?x?x1xf32>
    return %1, %2 : tensor<?x?x?x1xf32>, tensor<?x?x?x1xf32>
  }
}
