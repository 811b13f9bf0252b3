// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// expect: dense<1.0> : tensor<1x2x5x2xf32>
// observed: dense<[[[[2.0, 2.0], [2.0, 2.0], [2.0, 2.0], [2.0, 2.0], [2.0, 2.0]], [[1.0, 1.0], [1.0, 1.0], [1.0, 1.0], [1.0, 1.0], [1.0, 1.0]]]]> : tensor<1x2x5x2xf32>
// why: The kernel takes dilations and ignores them.
module {
  func.func @main() -> tensor<*xf32> {
    %0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1x1x2x5xf32>}> : () -> tensor<1x1x2x5xf32>
    %1 = "tf.Const"() <{value = dense<[1, 2, 5, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
    %2 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1x1x2x10xf32>}> : () -> tensor<1x1x2x10xf32>
    %3 = "tf.DepthwiseConv2dNativeBackpropFilter"(%0, %1, %2) <{dilations = [1, 1, 2, 1], padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x1x2x5xf32>, tensor<4xi32>, tensor<1x1x2x10xf32>) -> tensor<*xf32>
    return %3 : tensor<*xf32>
  }
}
