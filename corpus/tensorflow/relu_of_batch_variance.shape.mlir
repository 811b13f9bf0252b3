// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1x1x1x1xf32>
// expect: dense<0.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<1x1x1x1xf32>
// why: A Relu of a batch norm's variance is fused as if it took the first output.
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1xf32>, %arg3: tensor<1x1x1x1xf32>) -> tensor<1xf32> {
    %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 = "tf.FusedBatchNorm"(%arg3, %arg2, %arg2, %arg0, %arg1) : (tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>)
    %0 = "tf.Relu"(%batch_variance) : (tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
