// Any update may be the last, but nothing between them.
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<5x1xi32>
// input: dense<[1, 100, 10, 7, -3]> : tensor<5xi32>
// observed: dense<[10, 0]> : tensor<2xi32>
// verdict: agree
func.func @main(%x: tensor<2xi32>, %i: tensor<5x1xi32>, %u: tensor<5xi32>) -> tensor<2xi32> {
  %0 = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<2xi32>, tensor<5x1xi32>, tensor<5xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<5x1xi32>
// input: dense<[1, 100, 10, 7, -3]> : tensor<5xi32>
// observed: dense<[8, 0]> : tensor<2xi32>
// verdict: miscompile
func.func @main(%x: tensor<2xi32>, %i: tensor<5x1xi32>, %u: tensor<5xi32>) -> tensor<2xi32> {
  %0 = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<2xi32>, tensor<5x1xi32>, tensor<5xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// input: dense<0.0> : tensor<2xf32>
// input: dense<0> : tensor<3x1xi32>
// input: dense<[1.0, 0x7FC00000, 4.0]> : tensor<3xf32>
// observed: dense<[0x7FC00000, 0.0]> : tensor<2xf32>
// verdict: agree
func.func @main(%x: tensor<2xf32>, %i: tensor<3x1xi32>, %u: tensor<3xf32>) -> tensor<2xf32> {
  %0 = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%old: tensor<f32>, %new: tensor<f32>):
    stablehlo.return %new : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<2xf32>, tensor<3x1xi32>, tensor<3xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----
// input: dense<0.0> : tensor<2xf32>
// input: dense<0> : tensor<3x1xi32>
// input: dense<[1.0, 0x7FC00000, 4.0]> : tensor<3xf32>
// observed: dense<[2.0, 0.0]> : tensor<2xf32>
// verdict: miscompile
func.func @main(%x: tensor<2xf32>, %i: tensor<3x1xi32>, %u: tensor<3xf32>) -> tensor<2xf32> {
  %0 = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%old: tensor<f32>, %new: tensor<f32>):
    stablehlo.return %new : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<2xf32>, tensor<3x1xi32>, tensor<3xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----
// A body that can tell the order gives what one of the orders gives: 109, 91 or -89.
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<3x1xi32>
// input: dense<[1, 10, 100]> : tensor<3xi32>
// observed: dense<[-89, 0]> : tensor<2xi32>
// verdict: agree
func.func @main(%x: tensor<2xi32>, %i: tensor<3x1xi32>, %u: tensor<3xi32>) -> tensor<2xi32> {
  %0 = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %d = stablehlo.subtract %new, %old : tensor<i32>
    stablehlo.return %d : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<2xi32>, tensor<3x1xi32>, tensor<3xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<3x1xi32>
// input: dense<[1, 10, 100]> : tensor<3xi32>
// observed: dense<[90, 0]> : tensor<2xi32>
// verdict: miscompile
func.func @main(%x: tensor<2xi32>, %i: tensor<3x1xi32>, %u: tensor<3xi32>) -> tensor<2xi32> {
  %0 = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %d = stablehlo.subtract %new, %old : tensor<i32>
    stablehlo.return %d : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<2xi32>, tensor<3x1xi32>, tensor<3xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// Later ops see the hull, and not the stale list.
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<3x1xi32>
// input: dense<[-5, 1, 5]> : tensor<3xi32>
// observed: dense<[-1, 0]> : tensor<2xi32>
// verdict: agree
func.func @main(%x: tensor<2xi32>, %i: tensor<3x1xi32>, %u: tensor<3xi32>) -> tensor<2xi32> {
  %0 = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<2xi32>, tensor<3x1xi32>, tensor<3xi32>) -> tensor<2xi32>
  %1 = stablehlo.negate %0 : tensor<2xi32>
  return %1 : tensor<2xi32>
}

// -----
// TensorFlow promises the last update on a CPU.
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<2x1xi32>
// input: dense<[1, 100]> : tensor<2xi32>
// latitude: relaxed
// observed: dense<[1, 0]> : tensor<2xi32>
// verdict: miscompile
func.func @main(%x: tensor<2xi32>, %i: tensor<2x1xi32>, %u: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tf.TensorScatterUpdate"(%x, %i, %u) : (tensor<2xi32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<2x1xi32>
// input: dense<[1, 100]> : tensor<2xi32>
// latitude: relaxed
// observed: dense<[100, 0]> : tensor<2xi32>
// verdict: agree
func.func @main(%x: tensor<2xi32>, %i: tensor<2x1xi32>, %u: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tf.TensorScatterUpdate"(%x, %i, %u) : (tensor<2xi32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<2x1xi32>
// input: dense<[1, 100]> : tensor<2xi32>
// latitude: gpu
// observed: dense<[1, 0]> : tensor<2xi32>
// verdict: agree
func.func @main(%x: tensor<2xi32>, %i: tensor<2x1xi32>, %u: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tf.TensorScatterUpdate"(%x, %i, %u) : (tensor<2xi32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<2x1xi32>
// input: dense<[1, 100]> : tensor<2xi32>
// latitude: gpu
// observed: dense<[50, 0]> : tensor<2xi32>
// verdict: miscompile
func.func @main(%x: tensor<2xi32>, %i: tensor<2x1xi32>, %u: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tf.TensorScatterUpdate"(%x, %i, %u) : (tensor<2xi32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// It promises no order for a variable.
// input: dense<0> : tensor<2xi32>
// input: dense<[1, 100]> : tensor<2xi32>
// observed: dense<[1, 0]> : tensor<2xi32>
// verdict: agree
func.func @main(%i: tensor<2xi32>, %u: tensor<2xi32>) -> tensor<2xi32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<2xi32>>>
  "tf.AssignVariableOp"(%v, %i) : (tensor<!tf_type.resource<tensor<2xi32>>>, tensor<2xi32>) -> ()
  "tf.ResourceScatterUpdate"(%v, %i, %u) : (tensor<!tf_type.resource<tensor<2xi32>>>, tensor<2xi32>, tensor<2xi32>) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xi32>>>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// input: dense<0> : tensor<2xi32>
// input: dense<[1, 100]> : tensor<2xi32>
// observed: dense<[50, 0]> : tensor<2xi32>
// verdict: miscompile
func.func @main(%i: tensor<2xi32>, %u: tensor<2xi32>) -> tensor<2xi32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<2xi32>>>
  "tf.AssignVariableOp"(%v, %i) : (tensor<!tf_type.resource<tensor<2xi32>>>, tensor<2xi32>) -> ()
  "tf.ResourceScatterUpdate"(%v, %i, %u) : (tensor<!tf_type.resource<tensor<2xi32>>>, tensor<2xi32>, tensor<2xi32>) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xi32>>>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
