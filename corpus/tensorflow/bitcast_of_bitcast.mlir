// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<i32>
// why: Two bitcasts are merged, although each adds a dimension.
// report: none found
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<2x2xi8> {
    %0 = "tf.Bitcast"(%arg0) : (tensor<i32>) -> tensor<2xui16>
    %1 = "tf.Bitcast"(%0) : (tensor<2xui16>) -> tensor<2x2xi8>
    return %1 : tensor<2x2xi8>
  }
}
