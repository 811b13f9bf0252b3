// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<4xf16>
// input: dense<0.0> : tensor<1xf16>
// why: A rewrite gives a broadcasting op an operand without a rank, and the verifier then holds its result to the other operand's shape.
module {
  func.func @main(%arg0: tensor<*xf16>, %arg1: tensor<1xf16>) -> tensor<4xi1> {
    %0 = "tf.NotEqual"(%arg0, %arg1) : (tensor<*xf16>, tensor<1xf16>) -> tensor<*xi1>
    %1 = "tf.LogicalNot"(%0) : (tensor<*xi1>) -> tensor<4xi1>
    return %1 : tensor<4xi1>
  }
}
