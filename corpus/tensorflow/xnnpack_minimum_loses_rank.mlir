// target: tflite
// versions: reproduces on tensorflow 2.21.0; not on tensorflow 2.19.1
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// expect: dense<0.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<f32>
// why: Under XNNPACK, the minimum of a scalar and a constant of one element is a scalar.
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<1xf32> {
    %0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "tf.Minimum"(%0, %arg0) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
