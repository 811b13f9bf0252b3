// target: tflite
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// expect: dense<0.0> : tensor<3x1xf32>
// observed: dense<0.0> : tensor<1x1xf32>
// why: A Tile is dropped as a mere broadcast of the sum after it.
// report: none found
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<?x1xf32>) -> tensor<?x1xf32> {
    %0 = "tf.Const"() <{value = dense<[3, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
    %1 = "tf.Tile"(%arg1, %0) : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<?x1xf32>
    %2 = "tf.BiasAdd"(%1, %arg0) : (tensor<?x1xf32>, tensor<1xf32>) -> tensor<?x1xf32>
    return %2 : tensor<?x1xf32>
  }
}
