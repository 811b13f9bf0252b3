// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1x1x1x1xf32>
// why: Fusing a bias into a depthwise convolution with explicit padding fails a check.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "tf.DepthwiseConv2dNative"(%arg0, %arg2) <{explicit_paddings = [0, 0, 0, 0, 0, 0, 0, 0], padding = "EXPLICIT", strides = [1, 1, 1, 1]}> : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %1 = "tf.BiasAdd"(%0, %arg1) : (tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
    return %1 : tensor<1x1x1x1xf32>
  }
}
