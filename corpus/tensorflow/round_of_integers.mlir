// target: tf
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<1> : tensor<i32>
// expect: dense<1> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: The kernel rounds an integer to zero.
// report: https://github.com/tensorflow/tensorflow/issues/74789
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "tf.Round"(%arg0) : (tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}
