// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<ui32>
// why: Square of Sub becomes SquaredDifference, which does not take unsigned integers.
// report: none found
module {
  func.func @main(%arg0: tensor<ui32>) -> tensor<ui32> {
    %0 = "tf.Sub"(%arg0, %arg0) : (tensor<ui32>, tensor<ui32>) -> tensor<ui32>
    %1 = "tf.Square"(%0) : (tensor<ui32>) -> tensor<ui32>
    return %1 : tensor<ui32>
  }
}
