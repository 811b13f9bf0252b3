// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<[[[[[0]], [[0]], [[0]]], [[[0]], [[0]], [[-2147483648]]]]]> : tensor<1x2x3x1x1xi32>
// input: dense<[-3, 0, 1, -2, 4]> : tensor<5xi32>
// expect: dense<0> : tensor<i32>
// observed: dense<-2147483648> : tensor<i32>
// why: Max(-x) becomes -Min(x), which is wrong for the least integer.
module {
  func.func @main(%arg0: tensor<1x2x3x1x1xi32>, %arg1: tensor<5xi32>) -> tensor<i32> {
    %0 = "tf.Neg"(%arg0) : (tensor<1x2x3x1x1xi32>) -> tensor<1x2x3x1x1xi32>
    %1 = "tf.Max"(%0, %arg1) : (tensor<1x2x3x1x1xi32>, tensor<5xi32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
