// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<2x1x3x3xf32>
// input: dense<0.0> : tensor<3xf32>
// input: dense<0.0> : tensor<3xf32>
// input: dense<0.0> : tensor<2x1xf32>
// why: A Relu of a batch norm's variance is fused as if it took the first output.
// report: none found
module {
  func.func @main(%arg0: tensor<2x1x3x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<3xf32>, %arg3: tensor<2x1xf32>) -> tensor<2x3xf32> {
    %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 = "tf.FusedBatchNorm"(%arg0, %arg2, %arg2, %arg2, %arg1) : (tensor<2x1x3x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x1x3x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
    %0 = "tf.Relu"(%batch_variance) : (tensor<3xf32>) -> tensor<3xf32>
    %1 = "tf.Minimum"(%arg3, %0) : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    return %1 : tensor<2x3xf32>
  }
}
