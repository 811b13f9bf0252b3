// target: tflite
// versions: reproduces on tensorflow 2.21.0; not on tensorflow 2.19.1
// verdict: miscompile
// input: dense<[0.5, 1.0e+20]> : tensor<2xf32>
// why: XNNPACK's sine of a large number is far outside [-1, 1], or NaN.
// origin: From a sweep of the function's arguments.
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "tf.Sin"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
