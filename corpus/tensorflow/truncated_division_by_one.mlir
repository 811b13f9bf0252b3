// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<1.1470896> : tensor<1x1x1xf32>
// input: dense<0> : tensor<3xi32>
// expect: dense<1.0> : tensor<1x1x1xf32>
// observed: dense<1.1470896> : tensor<1x1x1xf32>
// why: Division by one is removed, and with it the truncation.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<3xi32>) -> tensor<?x?x1xf32> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<3xi32>}> : () -> tensor<3xi32>
    %1 = "tf.Slice"(%arg0, %arg1, %0) : (tensor<1x1x1xf32>, tensor<3xi32>, tensor<3xi32>) -> tensor<?x?x1xf32>
    %2 = "tf.Const"() <{value = dense<1.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %3 = "tf.TruncateDiv"(%1, %2) : (tensor<?x?x1xf32>, tensor<1x1x1xf32>) -> tensor<?x?x1xf32>
    return %3 : tensor<?x?x1xf32>
  }
}
