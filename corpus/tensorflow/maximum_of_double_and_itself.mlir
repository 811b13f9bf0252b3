// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<1.0> : tensor<f32>
// expect: dense<2.0> : tensor<f32>
// observed: dense<1.0> : tensor<f32>
// why: max(x + x, x) is taken for a leaky relu, although the factor is above one.
// report: none found
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "tf.AddV2"(%arg0, %arg0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %1 = "tf.Maximum"(%0, %arg0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %1 : tensor<f32>
  }
}
