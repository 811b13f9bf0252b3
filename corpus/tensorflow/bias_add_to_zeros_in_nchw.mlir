// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<[1, 2]> : tensor<2xi32>
// expect: dense<[[[1, 1], [2, 2]]]> : tensor<1x2x2xi32>
// observed: dense<[[[1, 2], [1, 2]]]> : tensor<1x2x2xi32>
// why: Adding a bias to zeros becomes a broadcast, along the wrong dimension for NCHW.
// report: none found
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<1x2x2xi32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1x2x2xi32>}> : () -> tensor<1x2x2xi32>
    %1 = "tf.BiasAdd"(%0, %arg0) <{data_format = "NCHW"}> : (tensor<1x2x2xi32>, tensor<2xi32>) -> tensor<1x2x2xi32>
    return %1 : tensor<1x2x2xi32>
  }
}
