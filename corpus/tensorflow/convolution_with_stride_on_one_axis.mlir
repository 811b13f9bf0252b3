// target: tf
// versions: reproduces on tensorflow 2.19.1
// verdict: miscompile
// input: dense<> : tensor<1x1x0x1xf32>
// input: dense<0.0> : tensor<1x1x1x2xf32>
// expect: dense<> : tensor<1x1x0x2xf32>
// observed: dense<> : tensor<1x1x0x1xf32>
// why: A convolution with a stride on one axis only leaves rows of its result at zero.
module {
  func.func @main(%arg0: tensor<1x1x0x1xf32>, %arg1: tensor<1x1x1x2xf32>) -> tensor<1x1x0x2xf32> {
    %0 = "tf.Conv2D"(%arg0, %arg1) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x1x0x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x1x0x2xf32>
    return %0 : tensor<1x1x0x2xf32>
  }
}
