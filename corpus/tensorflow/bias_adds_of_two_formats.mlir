// target: tf-grappler
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<1xi32>
// why: A constant is moved between two BiasAdds, although one is NCHW.
// report: none found
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1x2x1x1xi32> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<1x2x1x1xi32>}> : () -> tensor<1x2x1x1xi32>
    %1 = "tf.BiasAdd"(%0, %arg0) : (tensor<1x2x1x1xi32>, tensor<1xi32>) -> tensor<1x2x1x1xi32>
    %2 = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
    %3 = "tf.BiasAdd"(%1, %2) <{data_format = "NCHW"}> : (tensor<1x2x1x1xi32>, tensor<2xi32>) -> tensor<1x2x1x1xi32>
    return %3 : tensor<1x2x1x1xi32>
  }
}
