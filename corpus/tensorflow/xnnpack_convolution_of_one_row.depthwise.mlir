// target: tflite
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<1.0> : tensor<1x2x1x1xf32>
// expect: dense<1.0> : tensor<1x1x1x1xf32>
// observed: dense<0.0> : tensor<1x1x1x1xf32>
// why: XNNPACK gives zero for a strided convolution whose filter is taller than its image.
module {
  func.func @main(%arg0: tensor<1x2x1x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1x2x1x1xf32>}> : () -> tensor<1x2x1x1xf32>
    %1 = "tf.DepthwiseConv2dNative"(%arg0, %0) <{padding = "SAME", strides = [1, 2, 2, 1]}> : (tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %1 : tensor<1x1x1x1xf32>
  }
}
