// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<4x2x1x1xf32>
// input: dense<0.0> : tensor<1x1x1xf32>
// why: A rewrite gives a broadcasting op an operand without a rank, and the verifier then holds its result to the other operand's shape.
module {
  func.func @main(%arg0: tensor<*xf32>, %arg1: tensor<1x1x1xf32>) -> tensor<4x2x1x1xf32> {
    %0 = "tf.Neg"(%arg0) : (tensor<*xf32>) -> tensor<4x2x1x1xf32>
    %1 = "tf.Sub"(%arg1, %0) : (tensor<1x1x1xf32>, tensor<4x2x1x1xf32>) -> tensor<4x2x1x1xf32>
    return %1 : tensor<4x2x1x1xf32>
  }
}
