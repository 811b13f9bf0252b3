// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<5x2x1xi32>
// input: dense<0> : tensor<i32>
// why: A control edge is dropped as redundant, and the inlined branch then uses a variable before it is assigned.
module {
  func.func @main(%arg0: tensor<5x2x1xi32>, %arg1: tensor<i32>) -> tensor<5x2x1xi32> {
    %0 = "tf.VarHandleOp"() <{shared_name = "v20d203"}> : () -> tensor<!tf_type.resource<tensor<5x2x1xi32>>>
    "tf.AssignVariableOp"(%0, %arg0) : (tensor<!tf_type.resource<tensor<5x2x1xi32>>>, tensor<5x2x1xi32>) -> ()
    %1 = "tf.ReadVariableOp"(%0) : (tensor<!tf_type.resource<tensor<5x2x1xi32>>>) -> tensor<5x2x1xi32>
    %2 = "tf.Case"(%arg1, %1, %0) <{branches = [@arm]}> : (tensor<i32>, tensor<5x2x1xi32>, tensor<!tf_type.resource<tensor<5x2x1xi32>>>) -> tensor<5x2x1xi32>
    return %2 : tensor<5x2x1xi32>
  }
  func.func private @arm(%arg0: tensor<5x2x1xi32>, %arg1: tensor<!tf_type.resource<tensor<5x2x1xi32>>>) -> tensor<5x2x1xi32> {
    %0 = "tf.ReadVariableOp"(%arg1) : (tensor<!tf_type.resource<tensor<5x2x1xi32>>>) -> tensor<5x2x1xi32>
    return %0 : tensor<5x2x1xi32>
  }
}
