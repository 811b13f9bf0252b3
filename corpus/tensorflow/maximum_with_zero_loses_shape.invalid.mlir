// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<i32>
// why: A Maximum with zeros becomes a Relu although the zeros broadcast its operand.
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<1xi32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "tf.Maximum"(%arg0, %0) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
