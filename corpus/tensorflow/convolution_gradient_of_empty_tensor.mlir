// target: tf-xla
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<0> : tensor<1x1x2x2xi32>
// input: dense<[3, 0, 3, 4]> : tensor<4xi32>
// input: dense<> : tensor<3x0x2x2xi32>
// expect: dense<> : tensor<3x0x3x4xi32>
// observed: dense<0> : tensor<3x1x3x4xi32>
// why: The gradient of a strided convolution gives an empty dimension the size 1.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1x2x2xi32>, %arg1: tensor<4xi32>, %arg2: tensor<3x0x2x2xi32>) -> tensor<3x0x3x4xi32> {
    %0 = "tf.Conv2DBackpropInput"(%arg1, %arg0, %arg2) <{padding = "SAME", strides = [1, 2, 2, 1]}> : (tensor<4xi32>, tensor<1x1x2x2xi32>, tensor<3x0x2x2xi32>) -> tensor<3x0x3x4xi32>
    return %0 : tensor<3x0x3x4xi32>
  }
}
