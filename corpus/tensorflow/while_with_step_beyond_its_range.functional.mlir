// target: tf-xla
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<0> : tensor<i32>
// expect: dense<2> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: A loop whose step is larger than its range is taken never to run.
// report: https://github.com/tensorflow/tensorflow/issues/123067
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "tf.Const"() <{value = dense<-2> : tensor<i32>}> : () -> tensor<i32>
    %1:3 = "tf.While"(%0, %arg0, %arg0) <{body = @arm_1, cond = @arm}> : (tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>)
    return %1#1 : tensor<i32>
  }
  func.func private @arm(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<i1> {
    %0 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.Less"(%arg0, %0) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    return %1 : tensor<i1>
  }
  func.func private @arm_1(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>) {
    %0 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.AddV2"(%arg0, %0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    return %1, %0, %0 : tensor<i32>, tensor<i32>, tensor<i32>
  }
}
