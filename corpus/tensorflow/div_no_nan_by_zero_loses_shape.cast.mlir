// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<0.0> : tensor<1xf32>
// expect: dense<0.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<f32>
// why: DivNoNan by zero is folded to its divisor, whatever the shape of the result.
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<*xf32> {
    %0 = "tf.Const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
    %1 = "tf.Cast"(%0) : (tensor<i1>) -> tensor<*xf32>
    %2 = "tf.DivNoNan"(%arg0, %1) : (tensor<1xf32>, tensor<*xf32>) -> tensor<*xf32>
    return %2 : tensor<*xf32>
  }
}
