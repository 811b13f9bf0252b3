// target: tf
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<> : tensor<1x1x1x0xf32>
// input: dense<> : tensor<1x1x1x0xf32>
// why: The gradient of pooling an empty tensor fails a check on a type.
// report: https://github.com/tensorflow/tensorflow/issues/126128
module {
  func.func @main(%arg0: tensor<1x1x1x0xf32>, %arg1: tensor<1x1x1x0xf32>) -> tensor<1x1x1x0xf32> {
    %0 = "tf.MaxPool"(%arg0) <{ksize = [1, 1, 1, 1], padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x1x1x0xf32>) -> tensor<1x1x1x0xf32>
    %1 = "tf.MaxPoolGrad"(%arg0, %0, %arg1) <{ksize = [1, 1, 1, 1], padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x1x1x0xf32>, tensor<1x1x1x0xf32>, tensor<1x1x1x0xf32>) -> tensor<1x1x1x0xf32>
    return %1 : tensor<1x1x1x0xf32>
  }
}
