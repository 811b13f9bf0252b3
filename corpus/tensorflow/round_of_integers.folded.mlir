// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// expect: dense<1> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: The kernel rounds an integer to zero.
// report: https://github.com/tensorflow/tensorflow/issues/74789
module {
  func.func @main() -> tensor<i32> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.Round"(%0) : (tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
