// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<1x1x1x1x2xf32>
// input: dense<0.0> : tensor<1x1x1x4x2xf32>
// why: A Pad is merged into the convolution after it, although it pads the channels.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1x1x1x2xf32>, %arg1: tensor<1x1x1x4x2xf32>) -> tensor<1x2x1x1x2xf32> {
    %0 = "tf.Const"() <{value = dense<[[0, 0], [1, 0], [0, 0], [0, 0], [0, 2]]> : tensor<5x2xi32>}> : () -> tensor<5x2xi32>
    %1 = "tf.Pad"(%arg0, %0) : (tensor<1x1x1x1x2xf32>, tensor<5x2xi32>) -> tensor<1x2x1x1x4xf32>
    %2 = "tf.Conv3D"(%1, %arg1) <{padding = "SAME", strides = [1, 1, 1, 1, 1]}> : (tensor<1x2x1x1x4xf32>, tensor<1x1x1x4x2xf32>) -> tensor<1x2x1x1x2xf32>
    return %2 : tensor<1x2x1x1x2xf32>
  }
}
