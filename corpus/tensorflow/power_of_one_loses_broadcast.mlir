// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x5x1xf32>
// expect: dense<0.0> : tensor<1x1x1x5x1xf32>
// observed: dense<0.0> : tensor<1x1x5x1xf32>
// why: A power of one is folded to its base, which loses the broadcast to the exponent's shape.
module {
  func.func @main(%arg0: tensor<*xf32>) -> tensor<*xf32> {
    %0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1x1x1x1x1xf32>}> : () -> tensor<1x1x1x1x1xf32>
    %1 = "tf.Pow"(%arg0, %0) : (tensor<*xf32>, tensor<1x1x1x1x1xf32>) -> tensor<*xf32>
    return %1 : tensor<*xf32>
  }
}
