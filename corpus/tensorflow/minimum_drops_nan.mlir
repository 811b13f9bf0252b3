// target: tf-xla
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<[[[0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0]], [[0.0, 1.0], [1.7320508, 0x7FC00000]]]> : tensor<5x2x2xf32>
// input: dense<1> : tensor<i32>
// expect: dense<[[0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [0.0, 0x7FC00000]]> : tensor<5x2xf32>
// observed: dense<[[0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [0.0, 1.0]]> : tensor<5x2xf32>
// why: A Min reduction skips a NaN.
// report: https://github.com/tensorflow/tensorflow/issues/116992
module {
  func.func @main(%arg0: tensor<5x2x2xf32>, %arg1: tensor<i32>) -> tensor<5x2xf32> {
    %0 = "tf.Min"(%arg0, %arg1) : (tensor<5x2x2xf32>, tensor<i32>) -> tensor<5x2xf32>
    return %0 : tensor<5x2xf32>
  }
}
