// target: tflite
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<[true, false]> : tensor<2xi1>
// input: dense<1> : tensor<2x2xi32>
// expect: dense<[[1, 1], [0, 0]]> : tensor<2x2xi32>
// observed: dense<[[1, 0], [1, 0]]> : tensor<2x2xi32>
// why: A Select against zeros becomes a product, which broadcasts the condition over columns, not rows.
// report: none found
module {
  func.func @main(%arg0: tensor<2xi1>, %arg1: tensor<2x2xi32>) -> tensor<2x2xi32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
    %1 = "tf.Select"(%arg0, %arg1, %0) : (tensor<2xi1>, tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
    return %1 : tensor<2x2xi32>
  }
}
