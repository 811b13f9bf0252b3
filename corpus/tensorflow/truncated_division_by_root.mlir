// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<1.2210665> : tensor<f32>
// expect: dense<1.0> : tensor<f32>
// observed: dense<1.1050187> : tensor<f32>
// why: A division by a square root becomes a product with Rsqrt, which loses the truncation.
// report: none found
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "tf.Sqrt"(%arg0) : (tensor<f32>) -> tensor<f32>
    %1 = "tf.TruncateDiv"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %1 : tensor<f32>
  }
}
