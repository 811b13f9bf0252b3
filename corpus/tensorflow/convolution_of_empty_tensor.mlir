// target: tf
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<> : tensor<1x1x2x0x1xf32>
// input: dense<0.0> : tensor<1x1x1x1x1xf32>
// expect: dense<> : tensor<1x1x1x0x1xf32>
// observed: dense<> : tensor<1x1x2x0x1xf32>
// why: A convolution of an empty tensor gives the shape of its operand.
// report: https://github.com/tensorflow/tensorflow/pull/127835
module {
  func.func @main(%arg0: tensor<1x1x2x0x1xf32>, %arg1: tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x0x1xf32> {
    %0 = "tf.Conv3D"(%arg0, %arg1) <{padding = "SAME", strides = [1, 1, 2, 1, 1]}> : (tensor<1x1x2x0x1xf32>, tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x0x1xf32>
    return %0 : tensor<1x1x1x0x1xf32>
  }
}
