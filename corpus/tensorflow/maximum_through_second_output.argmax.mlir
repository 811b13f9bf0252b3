// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// input: dense<[0, 0, 0, 3]> : tensor<4xi32>
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// expect: dense<1> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: A reduction is moved before a monotonic op, and then reads the first result of a split in place of the second.
module {
  func.func @main(%arg0: tensor<4xi32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<i32> {
    %0:2 = "tf.Split"(%arg1, %arg0) : (tensor<i32>, tensor<4xi32>) -> (tensor<?xi32>, tensor<?xi32>)
    %1 = "tf.Relu"(%0#1) : (tensor<?xi32>) -> tensor<?xi32>
    %2 = "tf.ArgMax"(%1, %arg2) : (tensor<?xi32>, tensor<i32>) -> tensor<i32>
    return %2 : tensor<i32>
  }
}
