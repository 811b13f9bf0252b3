// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<5x3xf32>
// input: dense<0.0> : tensor<1xf32>
// why: A rewrite gives a broadcasting op an operand without a rank, and the verifier then holds its result to the other operand's shape.
module {
  func.func @main(%arg0: tensor<*xf32>, %arg1: tensor<1xf32>) -> tensor<5x3xf32> {
    %0 = "tf.Neg"(%arg0) : (tensor<*xf32>) -> tensor<5x3xf32>
    %1 = "tf.AddV2"(%0, %arg1) : (tensor<5x3xf32>, tensor<1xf32>) -> tensor<5x3xf32>
    return %1 : tensor<5x3xf32>
  }
}
