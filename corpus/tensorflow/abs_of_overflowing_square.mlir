// target: tf-xla
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<[0, 0, 0, -262143]> : tensor<4xi32>
// expect: dense<[0, 0, 0, 524287]> : tensor<4xi32>
// observed: dense<[0, 0, 0, -524287]> : tensor<4xi32>
// why: abs(x * x) becomes x * x, although the square of an integer may wrap.
// report: https://github.com/openxla/xla/pull/41784
module {
  func.func @main(%arg0: tensor<4xi32>) -> tensor<4xi32> {
    %0 = "tf.Square"(%arg0) : (tensor<4xi32>) -> tensor<4xi32>
    %1 = "tf.Abs"(%0) : (tensor<4xi32>) -> tensor<4xi32>
    return %1 : tensor<4xi32>
  }
}
