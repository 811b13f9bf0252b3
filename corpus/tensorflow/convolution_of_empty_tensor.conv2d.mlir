// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x2x1xf32>
// input: dense<> : tensor<1x0x1x2xf32>
// expect: dense<> : tensor<1x0x1x1xf32>
// observed: dense<> : tensor<1x0x1x2xf32>
// why: A convolution of an empty tensor gives the shape of its operand.
module {
  func.func @main(%arg0: tensor<1x1x2x1xf32>, %arg1: tensor<1x0x1x2xf32>) -> tensor<1x0x1x1xf32> {
    %0 = "tf.Conv2D"(%arg1, %arg0) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x0x1x2xf32>, tensor<1x1x2x1xf32>) -> tensor<1x0x1x1xf32>
    return %0 : tensor<1x0x1x1xf32>
  }
}
