// target: tflite
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<1.0> : tensor<1x2xf32>
// input: dense<[[-1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
// expect: dense<[[0.0, 6.0]]> : tensor<1x2xf32>
// observed: dense<[[-4.0, 6.0]]> : tensor<1x2xf32>
// why: The activation is fused into a product of two arguments, which then drops it.
// report: none found
module {
  func.func @main(%arg0: tensor<1x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<1x2xf32> {
    %0 = "tf.MatMul"(%arg0, %arg1) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %1 = "tf.Relu"(%0) : (tensor<1x2xf32>) -> tensor<1x2xf32>
    return %1 : tensor<1x2xf32>
  }
}
