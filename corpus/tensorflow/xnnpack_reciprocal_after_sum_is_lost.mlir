// target: tflite
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<6.519666> : tensor<1xf32>
// expect: dense<0.1533821> : tensor<f32>
// observed: dense<6.519666> : tensor<f32>
// why: With XNNPACK, the reciprocal of a sum of one element gives the sum.
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<f32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "tf.Sum"(%arg0, %0) : (tensor<1xf32>, tensor<1xi32>) -> tensor<f32>
    %2 = "tf.Reciprocal"(%1) : (tensor<f32>) -> tensor<f32>
    return %2 : tensor<f32>
  }
}
