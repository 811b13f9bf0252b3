// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<false> : tensor<i1>
// input: dense<0> : tensor<5x2xi8>
// input: dense<[2, 5, 2]> : tensor<3xi32>
// why: A control edge is dropped as redundant, and the inlined branch then uses a variable before it is assigned.
module {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<5x2xi8>, %arg2: tensor<3xi32>) -> tensor<5x2xi8> {
    %0 = "tf.VarHandleOp"() <{shared_name = "v80b120"}> : () -> tensor<!tf_type.resource<tensor<5x2xi8>>>
    "tf.AssignVariableOp"(%0, %arg1) : (tensor<!tf_type.resource<tensor<5x2xi8>>>, tensor<5x2xi8>) -> ()
    %1 = "tf.ReadVariableOp"(%0) : (tensor<!tf_type.resource<tensor<5x2xi8>>>) -> tensor<5x2xi8>
    %2 = "tf.BroadcastTo"(%1, %arg2) : (tensor<5x2xi8>, tensor<3xi32>) -> tensor<?x?x?xi8>
    %3 = "tf.If"(%arg0, %2, %0) <{else_branch = @arm_1, then_branch = @arm}> : (tensor<i1>, tensor<?x?x?xi8>, tensor<!tf_type.resource<tensor<5x2xi8>>>) -> tensor<5x2xi8>
    return %3 : tensor<5x2xi8>
  }
  func.func private @arm(%arg0: tensor<2x5x2xi8>, %arg1: tensor<!tf_type.resource<tensor<5x2xi8>>>) -> tensor<5x2xi8> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<5x2xi8>}> : () -> tensor<5x2xi8>
    return %0 : tensor<5x2xi8>
  }
  func.func private @arm_1(%arg0: tensor<2x5x2xi8>, %arg1: tensor<!tf_type.resource<tensor<5x2xi8>>>) -> tensor<5x2xi8> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<5x2xi8>}> : () -> tensor<5x2xi8>
    "tf.AssignAddVariableOp"(%arg1, %0) : (tensor<!tf_type.resource<tensor<5x2xi8>>>, tensor<5x2xi8>) -> ()
    return %0 : tensor<5x2xi8>
  }
}
