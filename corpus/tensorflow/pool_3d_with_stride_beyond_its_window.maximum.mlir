// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// expect: dense<1.0> : tensor<1x1x1x1x1xf32>
// observed: dense<2.0> : tensor<1x1x1x1x1xf32>
// why: Under SAME, the kernel centres a window that is smaller than its stride, as if padding were negative.
module {
  func.func @main() -> tensor<1x1x1x1x1xf32> {
    %0 = "tf.Const"() <{value = dense<[[[[[1.000000e+00], [2.000000e+00], [3.000000e+00]]]]]> : tensor<1x1x1x3x1xf32>}> : () -> tensor<1x1x1x3x1xf32>
    %1 = "tf.MaxPool3D"(%0) <{ksize = [1, 1, 1, 1, 1], padding = "SAME", strides = [1, 1, 1, 3, 1]}> : (tensor<1x1x1x3x1xf32>) -> tensor<1x1x1x1x1xf32>
    return %1 : tensor<1x1x1x1x1xf32>
  }
}
