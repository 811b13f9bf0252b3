// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<4x3xui64>
// why: An op is folded to an operand of another type, and the return no longer fits its function.
// report: none found
module {
  func.func @main(%arg0: tensor<4x3xui64>) -> tensor<4x?xui64> {
    %0 = "tf.Bitcast"(%arg0) : (tensor<4x3xui64>) -> tensor<4x?xui64>
    return %0 : tensor<4x?xui64>
  }
}
