// target: tflite
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<1x1x5xf32>
// why: XNNPACK crashes on an op whose two operands are one read of a variable.
module {
  func.func @main(%arg0: tensor<1x1x5xf32>) -> tensor<1x1x5xf32> {
    %0 = "tf.VarHandleOp"() <{shared_name = "v263f48"}> : () -> tensor<!tf_type.resource<tensor<1x1x5xf32>>>
    "tf.AssignVariableOp"(%0, %arg0) : (tensor<!tf_type.resource<tensor<1x1x5xf32>>>, tensor<1x1x5xf32>) -> ()
    %1 = "tf.ReadVariableOp"(%0) : (tensor<!tf_type.resource<tensor<1x1x5xf32>>>) -> tensor<1x1x5xf32>
    %2 = "tf.AddV2"(%1, %1) : (tensor<1x1x5xf32>, tensor<1x1x5xf32>) -> tensor<1x1x5xf32>
    return %2 : tensor<1x1x5xf32>
  }
}
