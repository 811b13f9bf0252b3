// target: tflite
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<0> : tensor<i32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<i32>
// why: A maximum with zero becomes a relu, which loses the broadcast.
// report: https://github.com/tensorflow/tensorflow/issues/57759
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<1xi32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "tf.Maximum"(%arg0, %0) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
