// target: tflite
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<0> : tensor<i32>
// expect: dense<1> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: The converter makes 0 of a constant 1 to the power of a constant 0.
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "tf.OnesLike"(%arg0) : (tensor<i32>) -> tensor<i32>
    %1 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %2 = "tf.Pow"(%0, %1) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    return %2 : tensor<i32>
  }
}
