// target: tflite
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// expect: dense<0.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<f32>
// why: A power of one is folded to its base, which loses the broadcast to the exponent's shape.
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<1xf32> {
    %0 = "tf.Abs"(%arg0) : (tensor<f32>) -> tensor<f32>
    %1 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = "tf.Pow"(%0, %1) : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
    return %2 : tensor<1xf32>
  }
}
