// target: tflite
// versions: reproduces on tensorflow 2.21.0; not on tensorflow 2.19.1
// verdict: crash
// input: dense<0.0> : tensor<3x4xf32>
// input: dense<0.0> : tensor<3x4xf32>
// input: dense<0.0> : tensor<3x4xf32>
// why: XNNPACK crashes on a variable that a branch updates.
module {
  func.func @main(%arg0: tensor<3x4xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<3x4xf32>) -> tensor<3x4xf32> {
    %0 = "tf.VarHandleOp"() <{shared_name = "vc3704a"}> : () -> tensor<!tf_type.resource<tensor<3x4xf32>>>
    "tf.AssignVariableOp"(%0, %arg0) : (tensor<!tf_type.resource<tensor<3x4xf32>>>, tensor<3x4xf32>) -> ()
    %1 = "tf.ReadVariableOp"(%0) : (tensor<!tf_type.resource<tensor<3x4xf32>>>) -> tensor<3x4xf32>
    %2 = "tf.Const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
    %3 = "tf.IfRegion"(%2) ({
      "tf.Yield"(%arg2) : (tensor<3x4xf32>) -> ()
    }, {
      "tf.AssignAddVariableOp"(%0, %1) : (tensor<!tf_type.resource<tensor<3x4xf32>>>, tensor<3x4xf32>) -> ()
      "tf.Yield"(%arg1) : (tensor<3x4xf32>) -> ()
    }) : (tensor<i1>) -> tensor<3x4xf32>
    return %3 : tensor<3x4xf32>
  }
}
