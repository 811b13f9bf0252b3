// target: tf-grappler
// options: switch-merge
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<i32>
// input: dense<true> : tensor<i1>
// why: Once an If is lowered to Switch and Merge and optimised, its result is dead.
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i1>) -> tensor<i32> {
    %0 = "tf.If"(%arg1, %arg0, %arg0) <{else_branch = @arm_1, then_branch = @arm}> : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
  func.func private @arm(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = "tf.AddV2"(%arg0, %arg1) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
  func.func private @arm_1(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    return %0 : tensor<i32>
  }
}
