// A loop whose functions add to a variable.
// input: dense<[1, 2]> : tensor<2xi32>
// expect: dense<[4, 8]> : tensor<2xi32>
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %v = "tf.VarHandleOp"() <{container = "", shared_name = "total"}> : () -> tensor<!tf_type.resource<tensor<2xi32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xi32>>>, tensor<2xi32>) -> ()
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %loop:3 = "tf.While"(%zero, %x, %v) <{cond = @test, body = @step, is_stateless = false}> : (tensor<i32>, tensor<2xi32>, tensor<!tf_type.resource<tensor<2xi32>>>) -> (tensor<i32>, tensor<2xi32>, tensor<!tf_type.resource<tensor<2xi32>>>)
  %total = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xi32>>>) -> tensor<2xi32>
  return %total : tensor<2xi32>
}
func.func private @test(%i: tensor<i32>, %x: tensor<2xi32>, %v: tensor<!tf_type.resource<tensor<2xi32>>>) -> tensor<i1> {
  %three = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %more = "tf.Less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %more : tensor<i1>
}
func.func private @step(%i: tensor<i32>, %x: tensor<2xi32>, %v: tensor<!tf_type.resource<tensor<2xi32>>>) -> (tensor<i32>, tensor<2xi32>, tensor<!tf_type.resource<tensor<2xi32>>>) {
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xi32>>>, tensor<2xi32>) -> ()
  %one = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %next = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %next, %x, %v : tensor<i32>, tensor<2xi32>, tensor<!tf_type.resource<tensor<2xi32>>>
}
