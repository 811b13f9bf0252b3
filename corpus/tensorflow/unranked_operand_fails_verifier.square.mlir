// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<2xi32>
// why: A rewrite gives a broadcasting op an operand without a rank, and the verifier then holds its result to the other operand's shape.
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<*xi32>) -> tensor<2xi32> {
    %0 = "tf.Sub"(%arg0, %arg1) : (tensor<1xi32>, tensor<*xi32>) -> tensor<*xi32>
    %1 = "tf.Square"(%0) : (tensor<*xi32>) -> tensor<2xi32>
    return %1 : tensor<2xi32>
  }
}
