// target: tf-xla
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<0> : tensor<i64>
// input: dense<> : tensor<0xi32>
// input: dense<3> : tensor<i32>
// input: dense<> : tensor<0xi32>
// expect: dense<0> : tensor<4xi64>
// observed: dense<0> : tensor<3xi64>
// why: A list keeps the length that it was reserved with, whatever is pushed or popped.
// report: none found
module {
  func.func @main(%arg0: tensor<i64>, %arg1: tensor<0xi32>, %arg2: tensor<i32>, %arg3: tensor<0xi32>) -> tensor<4xi64> {
    %0 = "tf.TensorListReserve"(%arg1, %arg2) : (tensor<0xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<i64>>>
    %1 = "tf.TensorListPushBack"(%0, %arg0) : (tensor<!tf_type.variant<tensor<i64>>>, tensor<i64>) -> tensor<!tf_type.variant<tensor<i64>>>
    %2 = "tf.TensorListStack"(%1, %arg3) : (tensor<!tf_type.variant<tensor<i64>>>, tensor<0xi32>) -> tensor<4xi64>
    return %2 : tensor<4xi64>
  }
}
