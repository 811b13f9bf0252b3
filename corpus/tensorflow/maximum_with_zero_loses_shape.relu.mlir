// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<i32>
// why: A maximum with zero becomes a relu, which loses the broadcast.
// report: https://github.com/tensorflow/tensorflow/issues/57759
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<1xi32> {
    %0 = "tf.Relu"(%arg0) : (tensor<i32>) -> tensor<i32>
    %1 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "tf.Maximum"(%0, %1) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
    return %2 : tensor<1xi32>
  }
}
