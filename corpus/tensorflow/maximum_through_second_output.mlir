// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<1> : tensor<1xi32>
// why: Max is moved in front of a monotonic op, and is given output 0 of the op before in place of output 1.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xf32>, %arg2: tensor<1xi32>) -> tensor<?x?xf32> {
    %0:2 = "tf.SoftmaxCrossEntropyWithLogits"(%arg0, %arg1) : (tensor<1x1xf32>, tensor<1x1xf32>) -> (tensor<1xf32>, tensor<1x1xf32>)
    %1 = "tf.Sinh"(%0#1) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %2 = "tf.Max"(%1, %arg2) <{keep_dims = true}> : (tensor<1x1xf32>, tensor<1xi32>) -> tensor<?x?xf32>
    return %2 : tensor<?x?xf32>
  }
}
