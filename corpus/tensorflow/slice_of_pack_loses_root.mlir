// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<-1.0> : tensor<1x1x1xf32>
// input: dense<0.0> : tensor<f32>
// input: dense<[2, -2, 0]> : tensor<3xi32>
// expect: dense<0xFFC00000> : tensor<1xf32>
// observed: dense<-1.0> : tensor<1xf32>
// why: Max is moved before a Sqrt while a slice of a Pack is simplified, and the Sqrt is lost.
module {
  func.func @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<f32>, %arg2: tensor<3xi32>) -> tensor<1xf32> {
    %0 = "tf.Sqrt"(%arg0) : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %1 = "tf.Max"(%0, %arg2) : (tensor<1x1x1xf32>, tensor<3xi32>) -> tensor<f32>
    %2 = "tf.Pack"(%1, %arg1) : (tensor<f32>, tensor<f32>) -> tensor<2xf32>
    %3 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %4 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %5 = "tf.Slice"(%2, %3, %4) : (tensor<2xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>
    return %5 : tensor<1xf32>
  }
}
