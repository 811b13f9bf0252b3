// target: tf-xla
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<[0.0, 0.0, -3.0, -0.0]> : tensor<4xf32>
// expect: dense<[0.0, -3.0]> : tensor<2xf32>
// observed: dense<[-3.0, -0.0]> : tensor<2xf32>
// why: 0.0 and -0.0 count as one element, but it does not take the place of the first.
// report: none found
module {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<?xf32> {
    %0:2 = "tf.Unique"(%arg0) : (tensor<4xf32>) -> (tensor<?xf32>, tensor<4xi32>)
    return %0#0 : tensor<?xf32>
  }
}
