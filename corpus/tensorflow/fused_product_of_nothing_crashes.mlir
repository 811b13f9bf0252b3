// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<> : tensor<0x1xf32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<> : tensor<1x0xf32>
// why: A MatMul with nothing to sum is fused with its bias, and the kernel crashes.
module {
  func.func @main(%arg0: tensor<0x1xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1x0xf32>) -> tensor<1x1xf32> {
    %0 = "tf.MatMul"(%arg2, %arg0) : (tensor<1x0xf32>, tensor<0x1xf32>) -> tensor<1x1xf32>
    %1 = "tf.BiasAdd"(%0, %arg1) : (tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
    return %1 : tensor<1x1xf32>
  }
}
