// target: tf-xla
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// expect: dense<2> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: A loop whose step is larger than its range is taken never to run.
// report: https://github.com/tensorflow/tensorflow/issues/123067
module {
  func.func @main() -> tensor<i32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.WhileRegion"(%0) ({
    ^bb0(%arg0: tensor<i32>):
      %2 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
      %3 = "tf.Less"(%arg0, %2) : (tensor<i32>, tensor<i32>) -> tensor<i1>
      "tf.Yield"(%3) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg0: tensor<i32>):
      %4 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
      %5 = "tf.AddV2"(%arg0, %4) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      "tf.Yield"(%5) : (tensor<i32>) -> ()
    }) : (tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
