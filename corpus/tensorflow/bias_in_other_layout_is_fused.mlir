// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<0.0> : tensor<2xf32>
// input: dense<0.0> : tensor<2x2x1x1xf32>
// why: A convolution in NHWC is fused with a bias in NCHW, and the kernel refuses it.
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2x2x1x1xf32>) -> tensor<2x2x1x1xf32> {
    %0 = "tf.Conv2D"(%arg2, %arg0) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<2x2x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<2x2x1x1xf32>
    %1 = "tf.BiasAdd"(%0, %arg1) <{data_format = "NCHW"}> : (tensor<2x2x1x1xf32>, tensor<2xf32>) -> tensor<2x2x1x1xf32>
    return %1 : tensor<2x2x1x1xf32>
  }
}
