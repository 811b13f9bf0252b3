// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<0> : tensor<i32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<i32>
// why: A power of three becomes a product, which loses the broadcast to the exponent's shape.
// report: none found
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<1xi32> {
    %0 = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "tf.Pow"(%arg0, %0) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
