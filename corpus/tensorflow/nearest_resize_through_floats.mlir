// target: tf-xla
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<[[[[0]], [[-2147483647]]]]> : tensor<1x2x1x1xi32>
// input: dense<[3, 4]> : tensor<2xi32>
// expect: dense<[[[[0], [0], [0], [0]], [[0], [0], [0], [0]], [[-2147483647], [-2147483647], [-2147483647], [-2147483647]]]]> : tensor<1x3x4x1xi32>
// observed: dense<[[[[0], [0], [0], [0]], [[0], [0], [0], [0]], [[-2147483648], [-2147483648], [-2147483648], [-2147483648]]]]> : tensor<1x3x4x1xi32>
// why: Integers are resized as floats, and lose their low bits.
// report: none found
module {
  func.func @main(%arg0: tensor<1x2x1x1xi32>, %arg1: tensor<2xi32>) -> tensor<1x?x?x1xi32> {
    %0 = "tf.ResizeNearestNeighbor"(%arg0, %arg1) : (tensor<1x2x1x1xi32>, tensor<2xi32>) -> tensor<1x?x?x1xi32>
    return %0 : tensor<1x?x?x1xi32>
  }
}
