// target: tf-xla
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// why: Constant propagation loses the body that it has just made for a loop.
// report: https://github.com/tensorflow/tensorflow/issues/122886
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<i32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.WhileRegion"(%0) ({
    ^bb0(%arg3: tensor<i32>):
      "tf.Yield"(%arg0) : (tensor<i32>) -> ()
    }, {
    ^bb0(%arg3: tensor<i32>):
      "tf.Yield"(%arg3) : (tensor<i32>) -> ()
    }) : (tensor<i32>) -> tensor<i32>
    %2 = "tf.WhileRegion"(%1) ({
    ^bb0(%arg4: tensor<i32>):
      "tf.Yield"(%arg2) : (tensor<i32>) -> ()
    }, {
    ^bb0(%arg4: tensor<i32>):
      "tf.Yield"(%arg4) : (tensor<i32>) -> ()
    }) : (tensor<i32>) -> tensor<i32>
    %3 = "tf.WhileRegion"(%2) ({
    ^bb0(%arg5: tensor<i32>):
      "tf.Yield"(%arg1) : (tensor<i32>) -> ()
    }, {
    ^bb0(%arg5: tensor<i32>):
      "tf.Yield"(%2) : (tensor<i32>) -> ()
    }) : (tensor<i32>) -> tensor<i32>
    return %3 : tensor<i32>
  }
}
