// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<1xui64>
// input: dense<0> : tensor<6x2xui64>
// why: A rewrite gives a broadcasting op an operand without a rank, and the verifier then holds its result to the other operand's shape.
module {
  func.func @main(%arg0: tensor<1xui64>, %arg1: tensor<*xui64>) -> tensor<6x2xi1> {
    %0 = "tf.Greater"(%arg1, %arg0) : (tensor<*xui64>, tensor<1xui64>) -> tensor<?x?xi1>
    %1 = "tf.LogicalNot"(%0) : (tensor<?x?xi1>) -> tensor<6x2xi1>
    return %1 : tensor<6x2xi1>
  }
}
