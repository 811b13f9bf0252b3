// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<1xf32>
// why: DivNoNan by zero is folded to its divisor, whatever the shape of the result.
// report: none found
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
    %1 = "tf.DivNoNan"(%arg0, %0) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
